"""A wall's stream of events. A bridge gets the lamps alone, and a page the evening too."""

from collections.abc import Callable
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from app.core.site import now_ms
from app.models import Play, Wall
from app.models.types import to_json
from app.rules.contract import WARM_WHITE, Frame
from app.walls import evening, frames, hosting, hours, registry
from app.web.streams import Snapshot

BEST_RENEWED_MS = 5_000


class WallEvent(TypedDict):
    """What the lamps show, in the server's time. It replaces the frames still to come.

    `colours` has the `#rrggbb` of each window when lit, in reading order. A bridge gets no
    `evening`.
    """

    now_ms: int
    frames: list[Frame]
    colours: list[str]
    evening: NotRequired[evening.Evening]


class Lamps(TypedDict):
    frames: list[Frame]
    colours: list[str]


class Parts(NamedTuple):
    lamps: Lamps
    evening: evening.Evening


class WallSnapshots:
    """Takes a wall's snapshots, and keeps the parts that a step leaves as they are."""

    def __init__(self, wall_id: int) -> None:
        self._wall_id = wall_id
        self._lamps_version: object = None
        self._lamps: Lamps = {"frames": [], "colours": []}
        self._best_version: object = None
        self._best: list[evening.BestScore] = []

    def take(self) -> Snapshot | None:
        wall = registry.find_wall(self._wall_id)
        if wall is None:
            return None
        play, attendance = hosting.advance(wall)
        if play and not play.turn:
            # Dealing this match may have changed the streak.
            wall = registry.find_wall(wall.id) or wall
        self._renew_lamps(wall, play)
        names = evening.load_names(wall, play)
        self._renew_best(wall, play, names)
        described = evening.describe_evening(wall, play, attendance, names, self._best)
        parts = Parts(self._lamps, described)
        next_change_ms = (play.deadline_ms() or hosting.release_time_ms(play)) if play else None
        return Snapshot((self._lamps_version, parts.evening), lambda: parts, next_change_ms)

    def _renew_lamps(self, wall: Wall, play: Play | None) -> None:
        at_ms, state = now_ms(), hours.state_of(wall)
        is_dark = state == "blacked_out" or (state == "closed" and play is None)
        shown = None if is_dark else play
        version = (shown.id, shown.revision) if shown else at_ms // frames.IDLE_RENEWED_MS
        if (is_dark, version) == self._lamps_version:
            return
        if shown:
            lit, colours = frames.play_frames(shown), shown.rules.lamp_colours(shown.state)
        else:
            lit = frames.dark_frames(at_ms) if is_dark else frames.idle_frames(at_ms)
            colours = WARM_WHITE
        self._lamps_version = (is_dark, version)
        self._lamps = {"frames": lit, "colours": list(colours)}

    def _renew_best(self, wall: Wall, play: Play | None, names: dict[int, str]) -> None:
        seats = play.seats if play else ()
        scores = [play.rules.outcome(play.state, seat).score for seat in seats if play]
        game = evening.best_game(wall, play)
        version = (scores, names, game and game.id, now_ms() // BEST_RENEWED_MS)
        if version != self._best_version:
            self._best_version = version
            self._best = list(evening.load_best(wall, game.id).values()) if game else []


def page_encoder(clock: Callable[[], int]) -> Callable[[Parts], str | None]:
    """Each watcher sets its clock by `now_ms`, so that is the time of sending."""
    return lambda parts: to_json({"now_ms": clock(), "evening": parts.evening, **parts.lamps})


def bridge_encoder(clock: Callable[[], int]) -> Callable[[Parts], str | None]:
    """Sends the lamps, and only when they have changed."""
    sent: Lamps | None = None

    def encode(parts: Parts) -> str | None:
        nonlocal sent
        is_new, sent = parts.lamps is not sent, parts.lamps
        return to_json({"now_ms": clock(), **parts.lamps}) if is_new else None

    return encode
