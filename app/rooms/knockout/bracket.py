"""A knockout's bracket: who meets whom, and how far each has got. It reads and writes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Ending = Literal["played", "lot", "awarded", "left", "absent", "bye"]
"""How a match was decided. With `absent` or `bye`, it may have no winner."""


@dataclass
class Match:
    """A place in the bracket. Its pairs are in seat order, and hold members' ids."""

    id: int
    stage: int
    """Its round of the bracket, from 0."""
    players: list[int | None] = field(default_factory=lambda: [None, None])
    winner: int | None = None
    ending: Ending | None = None
    called_ms: int | None = None
    """Since when it has had both players, or since it last started over."""
    came: list[bool] = field(default_factory=lambda: [False, False])
    play: str | None = None
    attempt: int = 1
    """Rises whenever it starts over."""
    draws: int = 0

    @property
    def is_open(self) -> bool:
        """Whether it has both players, and no result."""
        return self.called_ms is not None and self.ending is None

    @property
    def is_waiting(self) -> bool:
        return self.is_open and not all(self.came)

    def seat_of(self, member_id: int) -> int:
        return self.players.index(member_id) + 1

    def start_over(self, at_ms: int | None) -> None:
        self.winner = self.ending = self.play = None
        self.called_ms, self.came = at_ms, [False, False]
        self.attempt += 1


class Bracket:
    """Its matches are numbered from 1, round by round, so the final is the last."""

    def __init__(self, stored: Sequence[dict[str, Any]]) -> None:
        self.matches = [Match(**each) for each in stored]
        for match in self.matches:
            match.players, match.came = list(match.players), list(match.came)

    @classmethod
    def draw(cls, seeds: Sequence[int]) -> "Bracket":
        """Pairs two or more members. The first get the byes, which are spread evenly."""
        order = [0, 1]
        while len(order) < len(seeds):
            order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
        bracket = cls([])
        for stage in range(len(order).bit_length() - 1):
            for _ in range(len(order) >> stage + 1):
                bracket.matches.append(Match(len(bracket.matches) + 1, stage))
        places = [seeds[seed] if seed < len(seeds) else None for seed in order]
        for at, match in enumerate(bracket.stages[0]):
            match.players = places[2 * at : 2 * at + 2]
        return bracket

    def to_stored(self) -> list[dict[str, Any]]:
        return [asdict(match) for match in self.matches]

    @property
    def final(self) -> Match:
        return self.matches[-1]

    @property
    def stages(self) -> list[list[Match]]:
        stages = range(self.final.stage + 1)
        return [[match for match in self.matches if match.stage == stage] for stage in stages]

    def open_matches(self) -> list[Match]:
        return [match for match in self.matches if match.is_open]

    def matches_of(self, member_id: int) -> list[Match]:
        return [match for match in self.matches if member_id in match.players]

    def open_match_of(self, member_id: int) -> Match | None:
        return next((match for match in self.matches_of(member_id) if match.is_open), None)

    def later_matches(self, match: Match) -> Iterator[Match]:
        """Yields the matches that a match's winner would go on to."""
        while match is not self.final:
            match = self.matches[(len(self.matches) + match.id) // 2]
            yield match

    def fill(self, at_ms: int | None) -> None:
        """Moves winners on, gives byes, and with a time calls each match that has its players."""
        for match in self.matches:
            first = 2 * match.id - len(self.matches) - 3
            feeders = self.matches[first : first + 2] if match.stage else []
            if feeders:
                match.players = [each.winner for each in feeders]
            if match.ending or match.is_open or not all(each.ending for each in feeders):
                continue
            if all(match.players):
                match.called_ms = at_ms
            else:
                match.winner, match.ending = match.players[0] or match.players[1], "bye"

    def score_of(self, member_id: int) -> int:
        """Returns a point for each round that a member has reached, and one for the title.

        A bye counts once the match after it is decided. Whoever never came has no score.
        """
        own = self.matches_of(member_id)
        met = [match for match in own if match.ending not in (None, "bye")]
        last = own[-1]
        if all(match.ending == "absent" and match.winner != member_id for match in met):
            return 0 if met else 1
        return last.stage + 1 + (last.winner == member_id)

    def is_out(self, member_id: int) -> bool:
        last = self.matches_of(member_id)[-1]
        return last.ending is not None and last.winner != member_id
