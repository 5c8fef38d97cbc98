"""What a member has scored in a round, and how an attempt adds to that."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, select, update

from app.catalogue import current_games
from app.db import db
from app.db.fast import Prepared
from app.models import Play, Room, RoomAttempt, RoomMember
from app.models.types import from_json

UPDATE_ATTEMPT = Prepared(
    update(RoomAttempt)
    .where(RoomAttempt.play_id == bindparam("play"))
    .values({name: bindparam(name) for name in ("status", "score", "moves")})
)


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
    points: int = 0
    """What the score's rank earned."""

    @property
    def sort_key(self) -> tuple[int, int, int, int]:
        """The better of two tallies has the smaller key."""
        return (-self.score, self.tie1, self.tie2, self.after_ms)

    def plus(self, other: "Tally") -> "Tally":
        best = other if other.best_score > self.best_score else self
        return Tally(
            self.score + other.score,
            self.tie1 + other.tie1,
            self.tie2 + other.tie2,
            self.after_ms + other.after_ms,
            self.solved + other.solved,
            best.best_score,
            best.best_play,
            self.points + other.points,
        )


def with_attempt(room: Room, tally: Tally, play_id: str | None, contest_score: str | None) -> Tally:
    """Returns a round's tally with one more attempt, counted as it stands."""
    if contest_score is None or room.starts_ms is None:
        return tally
    score, tie1, tie2, at_ms = from_json(contest_score)
    attempt = Tally(score, tie1, tie2, at_ms - room.starts_ms, 1, score, play_id)
    if room.game in current_games and room.catalogue_entry.adds_up:
        return tally.plus(attempt)._replace(after_ms=attempt.after_ms)
    return min(tally, attempt, key=lambda each: each.sort_key)


def count_latest(room: Room, *members: ColumnElement[bool]) -> None:
    """Adds members' latest attempts to their tallies. Each must be past changing."""
    latest = select(RoomMember, Play.status, Play.contest_score, Play.turn1)
    found = latest.join(Play, Play.id == RoomMember.play_id).where(*members)
    for member, status, contest_score, moves in db.session.execute(found).all():
        note_attempt(member.play_id, status, contest_score, moves)
        member.tally = with_attempt(room, Tally(*member.tally), member.play_id, contest_score)
        member.play_id = None


def note_attempt(play_id: str | None, status: str, contest_score: str | None, moves: int) -> None:
    """Copies how an attempt ended out of its play, for the report."""
    ending = "over" if status == "playing" else status
    score = from_json(contest_score)[0] if contest_score else 0
    UPDATE_ATTEMPT.execute({"play": play_id, "status": ending, "score": score, "moves": moves})


def points_for(rank: int, scorers: int) -> int:
    """Returns 100 for the best of those who scored, down to 50 for the last. Halves round up."""
    steps = scorers - 1
    return (200 * steps - 100 * (rank - 1) + steps) // (2 * steps) if steps else 100
