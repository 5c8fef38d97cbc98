"""The games. A new one needs a line here, a rules module, a template and a static folder."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.core.problems import Problem, invalid
from app.rules.blinks import Blinks
from app.rules.contract import Rules
from app.rules.game4096 import Game4096
from app.rules.keybeats import KeyBeats
from app.rules.pipes import Pipes
from app.rules.simon import Simon
from app.rules.tiles import Tiles


@dataclass(frozen=True)
class Game:
    """A game in the catalogue."""

    id: str
    title: str
    tagline: str
    rules: Rules[Any]
    unit: str = "points"
    daily_mode: str | None = None
    takes_picture: bool = False
    older_rules: tuple[Rules[Any], ...] = ()
    """Earlier versions of `rules`, which stored plays still use. They deal no fresh play."""
    has_wall_pages: bool = False
    """Whether its templates include `wall.html` and `join.html`. It must be a duel with lamps."""
    adds_up: bool = False
    """Whether a contest adds up a member's attempts, as for short puzzles, or counts the best."""

    @cached_property
    def rules_by_version(self) -> dict[int, Rules[Any]]:
        return {rules.version: rules for rules in (*self.older_rules, self.rules)}

    @property
    def modes(self) -> tuple[str, ...]:
        return self.rules.modes

    @property
    def is_solo(self) -> bool:
        """Whether this is a game for one. Only those have saves and "Beat this"."""
        return self.rules.seats == 1

    def resolve_mode(self, mode: str | None) -> str:
        """Returns `mode`, or the default for None. Raises 422 for one that the game lacks."""
        if mode is None:
            return self.modes[0]
        if mode not in self.modes:
            known = ", ".join(self.modes)
            raise invalid("mode", f"{self.title} has these modes: {known}.", "unknown_mode")
        return mode

    def format_score(self, score: int) -> str:
        """Writes a score with its unit, such as "1 step" or "1,200 points"."""
        return f"{score:,} {self.unit.removesuffix('s') if score == 1 else self.unit}"


GAMES = {
    game.id: game
    for game in (
        Game("simon", "Simon", "Watch, listen, repeat.", Simon(), "steps", daily_mode="strict"),
        Game(
            "keybeats",
            "KeyBeats",
            "Play your keys, match the beats.",
            KeyBeats(),
            daily_mode="lives",
        ),
        Game(
            "blinks",
            "Simon Blinks",
            "A duel on a wall of windows.",
            Blinks(),
            "steps",
            has_wall_pages=True,
        ),
        Game(
            "tiles",
            "Sliding Tiles",
            "Slide the picture back together.",
            Tiles(),
            daily_mode="easy",
            takes_picture=True,
            adds_up=True,
        ),
        Game(
            "pipes",
            "Pipelines",
            "Turn the pipes, and let it flow.",
            Pipes(),
            daily_mode="medium",
            adds_up=True,
        ),
        Game("4096", "4096", "Slide, merge, double.", Game4096(), daily_mode="classic"),
    )
}


def find_game(game_id: str, status: int = 404) -> Game:
    """Returns a game, or raises `status`: 404 for an id in a path, and 422 for one in a field."""
    if game_id not in GAMES:
        detail = f"There is no such game. The games are: {', '.join(GAMES)}."
        raise Problem(status, "unknown_game", detail, field="game")
    return GAMES[game_id]
