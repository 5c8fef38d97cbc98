"""What a matrix shows for a gamepad at the bridge: its menu, its question and its cursor."""

import logging
from dataclasses import replace
from functools import lru_cache
from typing import Any

from app.catalogue import Game
from app.models import Play, Wall
from app.rules.contract import EAST, WEST, Cell, Moment, Past, Rules, Scene
from app.walls import gamepad
from app.walls.scene_documents import SceneDocument, describe_board, describe_card

log = logging.getLogger(__name__)

WHITE, AMBER = "#ffffff", "#ffb400"
CORNER = 0.25
ARROW_SHARE = 0.25
BOARD_MS, TITLE_MS = 2_000, 8_000


def asking_scenes(wall: Wall, play: Play | None) -> list[SceneDocument] | None:
    """Returns the menu or the question in place of the wall's own scenes, while one is open."""
    if not gamepad.is_asking(wall) or wall.menu_closes_ms is None:
        return None
    if play and play.is_wall_turn and play.status == "playing":
        card = describe_card("NEW?", "A: yes", "", AMBER)
        return [{"at_ms": wall.menu_closes_ms - gamepad.QUESTION_MS, "card": card}]
    game = None if play else gamepad.pointed_game(wall)
    return _menu(game, wall.menu_closes_ms - gamepad.MENU_MS) if game else None


def with_cursor(scene: Scene, play: Play) -> Scene:
    """Marks the corners of the cursor's cell, which leaves what is in it in view."""
    buttons = play.catalogue_entry.buttons
    if play.wall_cursor is None or play.status != "playing" or not (buttons and buttons.has_cursor):
        return scene
    y, x = divmod(play.wall_cursor, scene.columns)
    corners = [
        Cell(x + across, y + down, WHITE, "square", width=CORNER, height=CORNER)
        for across in (0, 1 - CORNER)
        for down in (0, 1 - CORNER)
    ]
    return replace(scene, cells=[*scene.cells, *corners])


def _menu(game: Game, from_ms: int) -> list[SceneDocument]:
    """Shows a board of the game between two arrows, in turns with its title."""
    card = describe_card(game.title.upper(), None, "", AMBER)
    if (sample := _sample(game.rules, game.modes[0])) is None:
        return [{"at_ms": from_ms, "card": card}]
    board = describe_board(sample, from_ms, game.title)
    scenes: list[SceneDocument] = []
    for at_ms in range(from_ms, from_ms + gamepad.MENU_MS, BOARD_MS + TITLE_MS):
        scenes.append({"at_ms": at_ms, "board": board, "card": card})
        scenes.append({"at_ms": at_ms + BOARD_MS, "card": card})
    return scenes


@lru_cache(maxsize=64)
def _sample(rules: Rules[Any], mode: str) -> Scene | None:
    """Returns the scene of a deal that nobody plays."""
    moment = Moment(0, bytes(32))
    try:
        if (scene := rules.scene(rules.deal(mode, moment), moment, Past())) is None:
            return None
        width, height = scene.columns * ARROW_SHARE, scene.rows * ARROW_SHARE
        y = (scene.rows - height) / 2
        arrows = [
            Cell(x, y, WHITE, "arrow", width=width, height=height, sides=side)
            for x, side in ((0, WEST), (scene.columns - width, EAST))
        ]
        return replace(scene, cells=[*scene.cells, *arrows])
    except Exception:
        # A fault in an add-on's scene must not stop the wall's stream.
        log.exception("the scene of %s failed, so the menu shows its title", type(rules).__name__)
        return None
