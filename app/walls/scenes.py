"""What a wall's matrices show: the play's scene, and between games the cards and the street."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from app.core.site import now_ms
from app.models import Play
from app.rules.contract import LogEntry, Past, Scene
from app.scores.periods import is_daily_open
from app.walls.evening import Evening
from app.walls.gamepad_scenes import with_cursor
from app.walls.idle_scene import idle_scene
from app.walls.scene_documents import CardDocument, SceneDocument, describe_board, describe_card

log = logging.getLogger(__name__)

RENEWED_MS = 5_000
LAST_BOARD_MS = 2_000
FIRST_CARD_MS = 4_000
"""Short, so that tonight's best is seen too before the queue's next game begins."""
CARD_MS = 10_000
CYCLE_MS = 30_000
"""An idle wall shows the street, and for the end of each cycle tonight's best."""
SCORE_COLOUR, BEST_COLOUR = "#35e0ff", "#ffb400"
CROWN = "♛"
DARK: list[SceneDocument] = [{"at_ms": 0}]


class Result(NamedTuple):
    """The last game's score. The name is looked up afresh, since the operator may remove it."""

    play_id: str
    at_ms: int
    title: str
    score: int
    player_id: int | None


class WallScenes:
    """Follows one wall. It remembers the last play, for a move's animation and for its card."""

    def __init__(self) -> None:
        self.scenes = DARK
        """The same list for as long as it holds."""
        self._version: object = None
        self._play: Play | None = None
        self._before: Any = None
        self._result: Result | None = None
        self._failed_play_id = ""

    def darken(self) -> None:
        self.scenes, self._version, self._play, self._result = DARK, None, None, None

    def renew(
        self,
        play: Play | None,
        recent: Sequence[LogEntry],
        names: Mapping[int, str],
        evening: Evening,
    ) -> None:
        if play and play.kind == "contest":
            play = None  # Every member has the same board.
        at_ms, best = now_ms(), _best_card(evening)
        version = (play and (play.id, play.revision), names, best, at_ms // RENEWED_MS)
        if version == self._version:
            return
        self._follow(play, at_ms)
        is_playing = play is not None and play.status == "playing"
        scenes = []
        if play and (is_playing or self._result):
            scenes.append(self._describe_play(play, recent, names, at_ms))
        if not is_playing:
            scenes += _between_games(self._result, names, best, at_ms)
        self._version = version
        if scenes != self.scenes:
            self.scenes = scenes

    def _follow(self, play: Play | None, at_ms: int) -> None:
        last, self._play = self._play, play
        steps = play.logged - last.logged if play and last and play.id == last.id else None
        if steps != 0:
            self._before = last.state if last and steps == 1 else None
        if play and play.status == "playing":
            self._result = None
        elif play and not (self._result and self._result.play_id == play.id):
            self._result = _result_of(play, play.updated_ms + LAST_BOARD_MS)
        elif not play and last and last.status == "playing":
            self._result = _result_of(last, at_ms)

    def _describe_play(
        self, play: Play, recent: Sequence[LogEntry], names: Mapping[int, str], at_ms: int
    ) -> SceneDocument:
        title, scene = play.catalogue_entry.title, self._scene_of(play, recent, at_ms)
        score, player_id = _leader_of(play)
        caption = scene.caption if scene and scene.caption is not None else str(score)
        card = describe_card(caption, names.get(player_id or 0), title, SCORE_COLOUR)
        document: SceneDocument = {"at_ms": play.created_ms, "card": card}
        if scene:
            document["board"] = describe_board(with_cursor(scene, play), play.started_ms, title)
        return document

    def _scene_of(self, play: Play, recent: Sequence[LogEntry], at_ms: int) -> Scene | None:
        if is_daily_open(play.daily):
            return None  # Onlookers could study a deal that they have yet to play.
        moment = play.moment(play.elapsed_ms(at_ms), play.viewing_seat(None))
        try:
            scene = play.rules.scene(play.state, moment, Past(recent, self._before))
            if not isinstance(scene, Scene | None):
                raise TypeError(f"`scene` must return a Scene or None, not {type(scene)}")
        except Exception:
            # A fault in an add-on's scene must not darken the lamps, or stop the queue.
            if self._failed_play_id != play.id:
                log.exception("the scene of %s failed, so matrices show its score", play.game)
            self._failed_play_id = play.id
            return None
        return scene


def _leader_of(play: Play) -> tuple[int, int | None]:
    """Returns the score and the player that a card shows. In a duel that is the winner, if any."""
    rules, state = play.rules, play.state
    seat = 1 if play.is_solo else rules.winner(state)
    if seat is None:
        return max(rules.outcome(state, each).score for each in play.seats), None
    return rules.outcome(state, seat).score, play.holder(seat)


def _result_of(play: Play, at_ms: int) -> Result | None:
    """Returns None for a game that was left before it had scored."""
    score, player_id = _leader_of(play)
    if not score and not (play.turn and play.rules.is_played_out(play.state)):
        return None
    return Result(play.id, at_ms, play.catalogue_entry.title, score, player_id)


def _best_card(evening: Evening) -> CardDocument | None:
    if not evening["best"] or not evening["best_game"]:
        return None
    best, title = evening["best"][0], evening["best_game"]["title"]
    return describe_card(f"{CROWN}{best['score']}", best["name"], title, BEST_COLOUR)


def _between_games(
    result: Result | None, names: Mapping[int, str], best: CardDocument | None, at_ms: int
) -> Iterator[SceneDocument]:
    idle_from_ms = 0
    if result:
        name = names.get(result.player_id or 0)
        card = describe_card(str(result.score), name, result.title, SCORE_COLOUR)
        cards = [(card, FIRST_CARD_MS), (best, CARD_MS)] if best else []
        idle_from_ms = result.at_ms
        for shown, lasts_ms in [*cards, (card, CARD_MS)]:
            if idle_from_ms + lasts_ms > at_ms:
                yield {"at_ms": idle_from_ms, "card": shown}
            idle_from_ms += lasts_ms
    first = max(at_ms, idle_from_ms) // CYCLE_MS * CYCLE_MS
    for from_ms in (first, first + CYCLE_MS):
        street = describe_board(idle_scene(from_ms, CYCLE_MS), from_ms)
        yield {"at_ms": max(from_ms, idle_from_ms), "board": street}
        if best and (best_from_ms := from_ms + CYCLE_MS - CARD_MS) > idle_from_ms:
            yield {"at_ms": best_from_ms, "card": best}
