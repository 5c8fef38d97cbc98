"""What a match stores. Every time is in milliseconds since the deal."""

from typing import Literal

from typing_extensions import TypedDict

Direction = Literal["up", "left", "down", "right"]
Occupant = Literal["person", "house", "free"]
Try = Literal["going", "right", "wrong", "late", "out"]
"""How a player's answer stands. `out` has no life left, in a last round that is shown again."""
Phase = Literal["playing", "waiting", "over"]
Ending = Literal["lives", "idle", "left"]

DIRECTIONS: tuple[Direction, ...] = ("up", "left", "down", "right")
LIVES = 3
FIRST_LENGTH = 3


class Player(TypedDict):
    occupant: Occupant
    lives: int
    turns: int
    completed: int
    position: int
    standing: Try
    idle_since_ms: int
    """When their step timer started: at the blink, or at their last step after it."""
    house_pause_ms: int | None
    """How long after that the house will step. None for a person, or if it will not step."""
    lit_until_ms: dict[Direction, int]


class Match(TypedDict):
    phase: Phase
    players: list[Player]
    sequence: list[Direction]
    attempt: int
    last_tries: list[Try] | None
    """How the showing before this one went, if it was played to its end."""
    changed_ms: int
    phase_since_ms: int
    shows_at_ms: int
    opens_at_ms: int
    stepped: bool
    """Whether a person has stepped in this match."""
    ending: Ending | None
    winner: int | None


def new_player() -> Player:
    return {
        "occupant": "person",
        "lives": LIVES,
        "turns": 0,
        "completed": 0,
        "position": 0,
        "standing": "going",
        "idle_since_ms": 0,
        "house_pause_ms": None,
        "lit_until_ms": {},
    }


def editable_copy(match: Match, now_ms: int) -> Match:
    """Returns a copy to change freely. The sequence is shared: replace it, never change it."""
    players: list[Player] = [
        {**player, "lit_until_ms": dict(player["lit_until_ms"])} for player in match["players"]
    ]
    return {**match, "players": players, "changed_ms": now_ms}
