"""A bracket as the API shows it."""

from collections.abc import Mapping

from typing_extensions import TypedDict

from app.models import Room
from app.rooms.knockout.bracket import Bracket, Ending
from app.rooms.knockout.progress import forfeit_ms


class BracketMatch(TypedDict):
    """A match. Pairs are in seat order. A player is null for a bye or a place that is still open.

    A removed member has no name. `ending` is null until the match is decided. While it is `open`,
    its players can sit down, and `came` says who has. Whoever has not by `forfeit_ms` loses.
    `attempt` rises whenever it starts over.
    """

    id: int
    players: list[int | None]
    names: list[str | None]
    winner: int | None
    ending: Ending | None
    open: bool
    came: list[bool]
    forfeit_ms: int | None
    play: str | None
    attempt: int
    draws: int


def bracket_document(room: Room, nicknames: Mapping[int, str]) -> list[list[BracketMatch]]:
    """Lists the bracket's rounds. It has none until it is drawn."""
    return [
        [
            {
                "id": match.id,
                "players": match.players,
                "names": [nicknames.get(each or 0) for each in match.players],
                "winner": match.winner,
                "ending": match.ending,
                "open": match.is_open,
                "came": match.came,
                "forfeit_ms": forfeit_ms(room, match),
                "play": match.play,
                "attempt": match.attempt,
                "draws": match.draws,
            }
            for match in stage
        ]
        for stage in (Bracket(room.bracket).stages if room.bracket else ())
    ]
