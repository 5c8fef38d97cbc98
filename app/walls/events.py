"""A wall's stream of events. All get the lamps, a page the evening too, and a matrix scenes."""

from collections.abc import Callable
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from app.core.site import now_ms
from app.models import Play, Wall
from app.models.types import to_json
from app.rules.contract import WARM_WHITE, Frame, LogEntry
from app.walls import evening, frames, gamepad_scenes, hosting, hours, registry, seating
from app.walls.scene_documents import SceneDocument
from app.walls.scenes import WallScenes
from app.web.streams import Snapshot

BEST_RENEWED_MS = 5_000


class WallEvent(TypedDict):
    """What the lamps show, in the server's time. It replaces the frames still to come.

    `colours` has the `#rrggbb` of each window when lit, in reading order. A bridge gets no
    `evening`. `scenes` come with `show=screen`, and replace all earlier ones.
    """

    now_ms: int
    frames: list[Frame]
    colours: list[str]
    evening: NotRequired[evening.Evening]
    scenes: NotRequired[list[SceneDocument]]


class Lamps(TypedDict):
    frames: list[Frame]
    colours: list[str]


class Parts(NamedTuple):
    lamps: Lamps
    evening: evening.Evening
    scenes: list[SceneDocument]


class WallSnapshots:
    """Takes a wall's snapshots, and keeps the parts that a step leaves as they are."""

    def __init__(self, wall_id: int) -> None:
        self._wall_id = wall_id
        self._lamps_version: object = None
        self._lamps: Lamps = {"frames": [], "colours": []}
        self._recent_version: object = None
        self._recent: list[LogEntry] = []
        self._scenes = WallScenes()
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
        state = hours.state_of(wall)
        is_dark = state == "blacked_out" or (state == "closed" and play is None)
        self._renew_recent(play)
        self._renew_lamps(play, is_dark)
        names = evening.load_names(wall, play)
        self._renew_best(wall, play, names)
        described = evening.describe_evening(wall, play, attendance, names, self._best)
        if is_dark:
            self._scenes.darken()
        else:
            self._scenes.renew(play, self._recent, names, described)
        asking = None if is_dark else gamepad_scenes.asking_scenes(wall, play)
        parts = Parts(self._lamps, described, asking or self._scenes.scenes)
        next_change_ms = (play.deadline_ms() or seating.release_time_ms(play)) if play else None
        next_change_ms = wall.menu_closes_ms if asking else next_change_ms
        return Snapshot((self._lamps_version, parts), lambda: parts, next_change_ms)

    def _renew_recent(self, play: Play | None) -> None:
        if play and (play.id, play.logged) != self._recent_version:
            self._recent = frames.recent_entries(play)
            self._recent_version = (play.id, play.logged)

    def _renew_lamps(self, play: Play | None, is_dark: bool) -> None:
        at_ms = now_ms()
        shown = play if play and play.rules.has_lamps and not is_dark else None
        version = (shown.id, shown.revision) if shown else at_ms // frames.IDLE_RENEWED_MS
        if (is_dark, version) == self._lamps_version:
            return
        if shown:
            lit = frames.play_frames(shown, self._recent)
            colours = shown.rules.lamp_colours(shown.state)
        else:
            lit = frames.dark_frames(at_ms) if is_dark else frames.idle_frames(at_ms)
            colours = WARM_WHITE
        self._lamps_version = (is_dark, version)
        self._lamps = {"frames": lit, "colours": list(colours)}

    def _renew_best(self, wall: Wall, play: Play | None, names: dict[int, str]) -> None:
        seats = play.seats if play else ()
        outcomes = [play.rules.outcome(play.state, seat) for seat in seats if play]
        scores = [outcome.score for outcome in outcomes if outcome.recorded]
        game = evening.best_game(wall, play)
        version = (scores, names, game and game.id, now_ms() // BEST_RENEWED_MS)
        if version != self._best_version:
            self._best_version = version
            self._best = list(evening.load_best(wall, game.id).values()) if game else []


def create_encoder(
    clock: Callable[[], int], with_evening: bool, with_scenes: bool
) -> Callable[[Parts], str | None]:
    """Sends a watcher its parts, and only when one of them has changed.

    Each watcher sets its clock by `now_ms`, so that is the time of sending.
    """
    sent_lamps: Lamps | None = None
    sent_others: dict[str, object] = {}

    def encode(parts: Parts) -> str | None:
        nonlocal sent_lamps, sent_others
        others: dict[str, object] = {}
        if with_evening:
            others["evening"] = parts.evening
        if with_scenes:
            others["scenes"] = parts.scenes
        if parts.lamps is sent_lamps and others == sent_others:
            return None
        sent_lamps, sent_others = parts.lamps, others
        return to_json({"now_ms": clock(), **others, **parts.lamps})

    return encode
