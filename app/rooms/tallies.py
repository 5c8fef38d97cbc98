"""What a member has scored in a round, and how an attempt adds to that."""

from typing import Any, NamedTuple

from sqlalchemy import select

from app.catalogue import current_games
from app.db import db
from app.models import Play, Room, RoomMember
from app.models.types import from_json


class Tally(NamedTuple):
    score: int = 0
    tie1: int = 0
    tie2: int = 0
    after_ms: int = 0
    """How far into the round the score was reached."""
    solved: int = 0
    """How many attempts the score is made of."""
    best_score: int = 0
    best_play: str | None = None

    @property
    def sort_key(self) -> tuple[int, int, int, int]:
        """The better of two tallies has the smaller key."""
        return (-self.score, self.tie1, self.tie2, self.after_ms)

    def plus(self, other: "Tally", after_ms: int) -> "Tally":
        best = other if other.best_score > self.best_score else self
        ties = (self.tie1 + other.tie1, self.tie2 + other.tie2)
        solved = self.solved + other.solved
        return Tally(
            self.score + other.score, *ties, after_ms, solved, best.best_score, best.best_play
        )


def with_attempt(
    room: Room, stored: list[Any], play_id: str | None, contest_score: str | None
) -> list[Tally]:
    """Returns a tally for each round so far, with the latest attempt counted as it stands."""
    tallies = [Tally(*each) for each in stored] + [Tally()] * (room.round - len(stored))
    if contest_score is not None and room.starts_ms is not None:
        score, tie1, tie2, at_ms = from_json(contest_score)
        attempt = Tally(score, tie1, tie2, at_ms - room.starts_ms, 1, score, play_id)
        if room.game in current_games and room.catalogue_entry.adds_up:
            tallies[-1] = tallies[-1].plus(attempt, attempt.after_ms)
        else:
            tallies[-1] = min(tallies[-1], attempt, key=lambda tally: tally.sort_key)
    return tallies


def settled_tallies(room: Room, member: RoomMember) -> list[Tally]:
    """Returns a member's tallies with their latest attempt, which must be past changing."""
    score = db.session.scalar(select(Play.contest_score).where(Play.id == member.play_id))
    return with_attempt(room, member.tallies, member.play_id, score)


def total_of(tallies: list[Tally]) -> Tally:
    total = tallies[0]
    for tally in tallies[1:]:
        total = total.plus(tally, total.after_ms + tally.after_ms)
    return total
