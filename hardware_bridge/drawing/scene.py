"""Draws a scene at a matrix's own size."""

from math import inf

from hardware_bridge.drawing.board import draw_board
from hardware_bridge.drawing.canvas import Box, Canvas
from hardware_bridge.drawing.card import STEP_MS, draw_card
from hardware_bridge.frames.scene import Board, Card, Scene

MIN_CARD_WIDTH = 16
MIN_CARD_HEIGHT = 8
NOTICE_COLOUR = (255, 184, 77)


def draw_scene(scene: Scene, width: int, height: int, at_ms: int) -> tuple[bytes, float]:
    """Returns the pixels at `at_ms`, and when they next change: at once while something moves."""
    canvas, next_ms = Canvas(width, height), inf
    board, card = scene.board, scene.card
    card_box: Box | None = canvas.clip
    if board and not board.stretches and (width < board.columns or height < board.rows):
        card = Card(f"{board.needs}×{board.needs}", NOTICE_COLOUR)
    elif board:
        board_box, card_box = _share(board, width, height, card is not None)
        next_ms = draw_board(canvas, board_box, board, at_ms)
    if card and card_box:
        elapsed_ms = max(at_ms - scene.at_ms, 0)
        draw_card(canvas, card_box, card, elapsed_ms)
        next_ms = min(next_ms, at_ms + STEP_MS - elapsed_ms % STEP_MS)
    return bytes(canvas.pixels), next_ms


def _share(board: Board, width: int, height: int, has_card: bool) -> tuple[Box, Box | None]:
    """Returns the board's place, and the card's if there is room beside it or below it."""
    if board.stretches:
        return Box(0, 0, width, height), None
    across = min(width, height * board.columns // board.rows)
    down = min(height, width * board.rows // board.columns)
    if has_card and width - across >= MIN_CARD_WIDTH:
        return Box(0, 0, across, down), Box(across + 1, 0, width - across - 1, height)
    if has_card and height - down >= MIN_CARD_HEIGHT and height > width:
        return Box(0, 0, across, down), Box(0, down + 1, width, height - down - 1)
    return Box((width - across) // 2, (height - down) // 2, across, down), None
