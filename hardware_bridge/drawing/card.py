"""Draws a card: a score, and as much of its name and title as there is room for."""

from typing import NamedTuple

from hardware_bridge.drawing import font
from hardware_bridge.drawing.canvas import Box, Canvas
from hardware_bridge.frames.picture import Colour
from hardware_bridge.frames.scene import Card

STEP_MS = 180
"""A long line moves by a pixel each step. Any faster, and its strokes would make pixels flash."""
STEPS = 56
"""After so many steps a card starts over."""
RESTING_STEPS = 4
NAME_COLOUR: Colour = (230, 230, 230)
TITLE_COLOUR: Colour = (70, 100, 170)


class Line(NamedTuple):
    text: str
    colour: Colour
    scale: int


def draw_card(canvas: Canvas, box: Box, card: Card, elapsed_ms: int) -> None:
    canvas.clip = box
    step, room = elapsed_ms // STEP_MS % STEPS, (box.height + 1) // (font.HEIGHT + 1)
    if room > 1:
        lines = _stack(card, box, room)
    else:
        lines = [Line(card.score, card.colour, 1)]
        # With room for one line, the score and the name take turns.
        if all(_can_show(text, box, STEPS // 2) for text in (card.score, card.name)):
            lines = [Line(card.name, NAME_COLOUR, 1)] if step >= STEPS // 2 else lines
            step %= STEPS // 2
    spare = box.height - sum(font.HEIGHT * line.scale for line in lines)
    gap = max(spare // (len(lines) + 2), 1)
    top = box.top + (spare - gap * (len(lines) - 1)) // 2
    for text, colour, scale in lines:
        if font.can_write(text):
            over = font.text_width(text, scale) - box.width
            shift = -min(max(step - RESTING_STEPS, 0), over) if over > 0 else -over // 2
            canvas.paint(font.text_runs(text, scale), box.left + shift, top, colour)
        top += font.HEIGHT * scale + gap


def _stack(card: Card, box: Box, room: int) -> list[Line]:
    """Returns the lines from the top down, with the score as large as the others allow."""
    usual = max(min(box.width, box.height) // 32, 1)

    def small(text: str, colour: Colour) -> list[Line]:
        scale = font.largest_scale(text, box.width, font.HEIGHT * usual) or 1
        return [Line(text, colour, scale)] if _can_show(text, box, STEPS) else []

    name = small(card.name, NAME_COLOUR)
    title = small(card.title, TITLE_COLOUR) if room > 1 + len(name) else []
    left = box.height - sum(font.HEIGHT * line.scale + 1 for line in name + title)
    scale = font.largest_scale(card.score, box.width, min(left, 2 * font.HEIGHT * usual)) or 1
    return [*title, Line(card.score, card.colour, scale), *name]


def _can_show(text: str, box: Box, steps: int) -> bool:
    """Says whether the font has all of a text, and its end comes into view in time."""
    reach = box.width + steps - 2 * RESTING_STEPS
    return font.can_write(text) and font.text_width(text, 1) <= reach
