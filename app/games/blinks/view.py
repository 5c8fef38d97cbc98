"""What the players see of a match."""

from typing_extensions import TypedDict

from app.games.blinks import lamps, timing
from app.games.blinks.state import Direction, Ending, Match, Occupant, Phase, Try
from app.rules.contract import Frame


class BlinksView(TypedDict):
    """A match. Pairs are in seat order. `now_ms` and each `…_at_ms` count from the deal.

    `opens_in_ms` is 0 once steps count, and also while `phase` is not `playing`.
    """

    phase: Phase
    sequence: list[Direction]
    lives: list[int]
    turns: list[int]
    attempt: int
    opens_in_ms: int
    winner: int | None
    ending: Ending | None
    occupants: list[Occupant]
    positions: list[int]
    tries: list[Try]
    last_tries: list[Try] | None
    completed: list[int]
    now_ms: int
    shows_at_ms: int
    opens_at_ms: int
    limits_at_ms: list[int | None]
    house_offer_at_ms: int | None
    rematch_at_ms: int | None
    frames: list[Frame]


class WallView(TypedDict):
    """What a wall's page says of a match: a part of `BlinksView`, and the sequence's `length`."""

    phase: Phase
    length: int
    lives: list[int]
    winner: int | None
    occupants: list[Occupant]
    positions: list[int]
    tries: list[Try]
    last_tries: list[Try] | None
    completed: list[int]
    ending: Ending | None
    shows_at_ms: int
    opens_at_ms: int


def wall_view(match: Match) -> WallView:
    players = match["players"]
    return {
        "phase": match["phase"],
        "length": len(match["sequence"]),
        "lives": [player["lives"] for player in players],
        "winner": match["winner"],
        "occupants": [player["occupant"] for player in players],
        "positions": [player["position"] for player in players],
        "tries": [player["standing"] for player in players],
        "last_tries": match["last_tries"],
        "completed": [player["completed"] for player in players],
        "ending": match["ending"],
        "shows_at_ms": match["shows_at_ms"],
        "opens_at_ms": match["opens_at_ms"],
    }


def view(match: Match, now_ms: int) -> BlinksView:
    players = match["players"]
    playing, waiting = match["phase"] == "playing", match["phase"] == "waiting"
    return {
        "phase": match["phase"],
        "sequence": match["sequence"],
        "lives": [player["lives"] for player in players],
        "turns": [player["turns"] for player in players],
        "attempt": match["attempt"],
        "opens_in_ms": max(0, match["opens_at_ms"] - now_ms) if playing else 0,
        "winner": match["winner"],
        "ending": match["ending"],
        "occupants": [player["occupant"] for player in players],
        "positions": [player["position"] for player in players],
        "tries": [player["standing"] for player in players],
        "last_tries": match["last_tries"],
        "completed": [player["completed"] for player in players],
        "now_ms": now_ms,
        "shows_at_ms": match["shows_at_ms"],
        "opens_at_ms": match["opens_at_ms"],
        "limits_at_ms": [
            timing.limit_at(player) if playing and player["standing"] == "going" else None
            for player in players
        ],
        "house_offer_at_ms": match["phase_since_ms"] + timing.HOUSE_OFFER_MS if waiting else None,
        "rematch_at_ms": timing.rematch_at(match),
        "frames": lamps.frames(match, now_ms),
    }
