"""The `Game` class, and finding games: in `app/games`, and in the entry points of add-ons.

A game is a package that holds a `Game` named `game`, a `templates` and a `static` folder.
"""

import logging
import pkgutil
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any, cast

from flask import Flask, current_app
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader
from werkzeug.local import LocalProxy

from app.core.i18n import format_number, ngettext, translate
from app.core.problems import Problem, invalid
from app.core.setting_values import SetupError
from app.core.variants import Variant, Variants, part_name
from app.rules.contract import Buttons, Goal, Rules
from app.rules.messages import Message

log = logging.getLogger(__name__)

ENTRY_POINT_GROUP = "afterglow.games"
BUILT_IN_FOLDER = Path(__file__).parent / "games"
VALID_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,31}")
NEEDED_FILES = (
    "templates/play.html",
    "templates/board.html",
    "static/board.js",
    "static/icon.svg",
    "static/style.css",
)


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
    score_line: str = ""
    """A sentence on how points are earned, for a contest's lobby."""
    more_rules: tuple[Rules[Any], ...] = ()
    """The rules of further modes, which have moves or a view of their own."""
    unranked_modes: tuple[str, ...] = ()
    """Modes whose score is nobody's own. They have no leaderboard, "Beat this" or contest."""
    variants: Mapping[str, Variants] = field(default_factory=dict)
    """The variants of each mode that has them."""
    song_mode: str | None = None
    """The mode whose variants are the site's songs."""
    mode_lines: Mapping[str, str] = field(default_factory=dict)
    """A sentence on each mode, which the page shows where the player chooses among them."""
    goals: tuple[Goal, ...] = ()
    """What its players aim for, from the easiest to the hardest."""
    buttons: Buttons | None = None
    """How a gamepad at a wall's bridge plays its first mode. A browser needs none."""
    position: int = 100
    """Where it stands in lists of games, lowest first. The built-in ones have 1 to 6."""
    is_featured: bool = False
    """Whether the leaderboard opens on it for somebody who has not played yet."""
    mode_names: Mapping[str, str] = field(default_factory=dict)
    """What players call each mode. By default that is its id, with a capital."""
    folder: Path = Path()
    """Where its `templates` and `static` folders lie. The catalogue fills this in."""

    @cached_property
    def all_rules(self) -> tuple[Rules[Any], ...]:
        return (*self.more_rules, *self.older_rules, self.rules)

    @cached_property
    def versions(self) -> dict[str | None, set[int]]:
        """The versions that it can judge: by mode for `more_rules`, and else under None."""
        own_modes = [mode for rules in self.more_rules for mode in rules.modes]
        found: dict[str | None, set[int]] = {mode: set() for mode in (None, *own_modes)}
        for rules in self.all_rules:
            for mode in rules.modes:
                found[mode if mode in found else None].add(rules.version)
        return found

    @cached_property
    def rules_by_mode(self) -> dict[str, Rules[Any]]:
        """The rules that deal each mode."""
        return {mode: rules for rules in (self.rules, *self.more_rules) for mode in rules.modes}

    @cached_property
    def modes(self) -> tuple[str, ...]:
        return tuple(self.rules_by_mode)

    @cached_property
    def ranked_modes(self) -> tuple[str, ...]:
        return tuple(mode for mode in self.modes if mode not in self.unranked_modes)

    @cached_property
    def paged_modes(self) -> tuple[str, ...]:
        """The modes with a page of their own, in `templates/<mode>` and `static/<mode>`."""
        pages = self.folder / "templates"
        return tuple(mode for mode in self.modes if (pages / mode / "play.html").is_file())

    def page_mode(self, mode: str | None) -> str | None:
        """Returns `mode` if it has a page of its own, and otherwise None."""
        return mode if mode in self.paged_modes else None

    def page_folder(self, mode: str | None) -> str:
        """Returns where the templates and scripts of a mode's page are found."""
        return f"games/{self.id}/{mode}" if self.page_mode(mode) else f"games/{self.id}"

    def has_rules(self, mode: str, version: int) -> bool:
        """Says whether the game can still judge a stored play."""
        return version in self.versions.get(mode, self.versions[None])

    def rules_of(self, mode: str, version: int) -> Rules[Any]:
        """Returns the rules that dealt a stored play."""
        for rules in self.all_rules:
            if rules.version == version and mode in rules.modes:
                return rules
        # The mode is no longer dealt, but its plays go on.
        return next(each for each in (self.rules, *self.older_rules) if each.version == version)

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
            raise invalid(
                "mode",
                Message("{game} has these modes: {ids}.", game=self.title, ids=known),
                "unknown_mode",
            )
        return mode

    def require_ranked(self, mode: str, field_name: str) -> None:
        """Raises 422 for a mode in which players cannot compete by score."""
        if mode in self.unranked_modes:
            detail = Message(
                "The mode {mode} of {game} has no rank, so nobody can compete in it.",
                mode=mode,
                game=self.title,
            )
            raise invalid(field_name, detail, "unranked_mode")

    def resolve_variant(self, mode: str, wanted: str | None) -> str:
        """Returns the name of a ranked variant, or "" in a mode that has none. Raises 422."""
        return self.variants[mode].resolve(wanted) if self._has_variants(mode, wanted) else ""

    def load_variant(self, mode: str, wanted: str | None, player_id: int | None = None) -> Variant:
        """Returns the variant to deal, which is empty in a mode that has none. Raises 422."""
        if self._has_variants(mode, wanted):
            return self.variants[mode].load(wanted, player_id)
        return Variant("", None)

    def mode_name(self, mode: str) -> str:
        return translate(self.mode_names.get(mode) or mode.replace("-", " ").capitalize())

    def variant_label(self, mode: str, name: str) -> str:
        return self.variants[mode].label(name) if mode in self.variants else ""

    def _has_variants(self, mode: str, wanted: str | None) -> bool:
        if wanted and mode not in self.variants:
            detail = Message(
                "The mode {mode} of {game} has no songs, levels or other variants.",
                mode=mode,
                game=self.title,
            )
            raise invalid("variant", detail, "no_variants")
        return mode in self.variants

    def format_score(self, score: int) -> str:
        """Writes a score with its unit, such as "1 step" or "1,200 points"."""
        if self.unit == "points":
            return ngettext("{count} point", "{count} points", score)
        if self.unit == "steps":
            return ngettext("{count} step", "{count} steps", score)
        return f"{format_number(score)} {self.unit.removesuffix('s') if score == 1 else self.unit}"


current_games = cast(dict[str, Game], LocalProxy(lambda: current_app.extensions["games"]))
"""The current app's games, by id."""


def init_app(app: Flask, ids: Sequence[str]) -> None:
    """Loads the games that are on, and offers each one's templates under the name `games/<id>/`."""
    games = app.extensions["games"] = _choose(load_games(), ids)
    own = {game.id: FileSystemLoader(game.folder / "templates") for game in games.values()}
    assert app.jinja_loader is not None
    app.jinja_loader = ChoiceLoader([app.jinja_loader, PrefixLoader({"games": PrefixLoader(own)})])
    app.jinja_env.globals.update(
        games=games,
        part_name=part_name,
        game_titles=lambda: {each.id: translate(each.title) for each in games.values()},
    )


def load_games() -> dict[str, Game]:
    """Returns the installed games by id, in order. A broken one is logged and left out."""
    games: dict[str, Game] = {}
    for source in _sources():
        try:
            game = _load(source)
            if game.id in games:
                raise ValueError(f"{games[game.id].title} has the id {game.id!r} already")
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            log.error("The game %s (%s) is left out. %s", source.name, source.value, cause)
        else:
            games[game.id] = game
    return {game.id: game for game in sorted(games.values(), key=lambda game: game.position)}


def find_game(game_id: str, status: int = 404) -> Game:
    """Returns a game, or raises `status`: 404 for an id in a path, and 422 for one in a field."""
    if game_id not in current_games:
        detail = Message(
            "There is no such game. The games are: {ids}.", ids=", ".join(current_games)
        )
        raise Problem(status, "unknown_game", detail, field="game")
    return current_games[game_id]


def featured_game() -> Game:
    """Returns the featured game, or else the first."""
    return max(current_games.values(), key=lambda game: game.is_featured)


def _choose(installed: dict[str, Game], ids: Sequence[str]) -> dict[str, Game]:
    """Returns the games with these ids in that order, or all. An add-on's absence stops nothing."""
    if not ids:
        return installed
    chosen = {each: installed[each] for each in ids if each in installed}
    if unknown := [each for each in ids if each not in installed]:
        fault = (
            f"AFTERGLOW_GAMES names games that are not installed: {', '.join(unknown)}. "
            f"The ids are: {', '.join(installed)}."
        )
        if not chosen:
            raise SetupError(fault)
        log.error(fault)
    return chosen


def _sources() -> Iterator[EntryPoint]:
    """Yields the built-in games first, so that no add-on can take one's id."""
    for package in pkgutil.iter_modules([str(BUILT_IN_FOLDER)]):
        yield EntryPoint(package.name, f"app.games.{package.name}", ENTRY_POINT_GROUP)
    yield from sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda source: source.name)


def _load(source: EntryPoint) -> Game:
    package, name = import_module(source.module), source.attr or "game"
    game = getattr(package, name)
    if not isinstance(game, Game) or not isinstance(game.rules, Rules):
        raise TypeError(f"`{name}` must be a Game, with an instance of its Rules")
    if not VALID_ID.fullmatch(game.id):
        raise ValueError(f"the id {game.id!r} must be 1 to 32 small letters, digits, - or _")
    if not all(rules.modes and rules.moves and rules.view_type for rules in game.all_rules):
        raise ValueError("its rules need modes, moves and a view_type")
    if game.daily_mode not in (None, *game.modes):
        raise ValueError(f"its daily_mode {game.daily_mode!r} is not one of its modes")
    folder = Path(package.__file__ or "").parent
    for needed in NEEDED_FILES:
        if not (folder / needed).is_file():
            raise FileNotFoundError(f"{folder / needed} is missing")
    return replace(game, folder=folder)
