"""A pixel font, five pixels high: digits, capitals and a few signs. Subscript digits have four."""

from functools import lru_cache

from hardware_bridge.drawing.canvas import Runs, runs_where

HEIGHT = 5
GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".# ## .# .# .#",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "₀": "### #.# #.# ###",
    "₁": ".#. ##. .#. ###",
    "₂": "##. ..# .#. ###",
    "₃": "### .## ..# ###",
    "₄": "#.# #.# ### ..#",
    "₅": "### ##. ..# ##.",
    "₆": "#.. ### #.# ###",
    "₇": "### ..# .#. .#.",
    "₈": ".## ### #.# ###",
    "₉": "### #.# ### ..#",
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#.# #.# ##. #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    " ": ". . . . .",
    "-": ".. .. ## .. ..",
    "_": "... ... ... ... ###",
    ".": ". . . . #",
    "'": "# # . . .",
    "!": "# # # . #",
    "?": "##. ..# .#. ... .#.",
    "+": "... .#. ### .#. ...",
    "×": "... #.# .#. #.# ...",
    "♛": "#.#.# ##### ##### ..... #####",
}
"""Each sign's rows, from the top."""


def can_write(text: str) -> bool:
    return bool(text) and all(sign in GLYPHS for sign in text)


def text_width(text: str, scale: int) -> int:
    return sum(GLYPHS[sign].index(" ") * scale + _gap(scale) for sign in text) - _gap(scale)


def text_height(text: str, scale: int) -> int:
    return max(len(GLYPHS[sign].split()) for sign in text) * scale


def largest_scale(text: str, width: int, height: int) -> int:
    """Returns the largest scale at which a text fits, or 0 if none does or it lacks a sign."""
    scale = max(height // text_height(text, 1), 0) if can_write(text) else 0
    while scale and text_width(text, scale) > width:
        scale -= 1
    return scale


@lru_cache(maxsize=256)
def text_runs(text: str, scale: int) -> Runs:
    runs: list[tuple[int, int, int]] = []
    left = 0
    for sign in text:
        runs += [(y, left + start, left + stop) for y, start, stop in _glyph_runs(sign, scale)]
        left += text_width(sign, scale) + _gap(scale)
    return tuple(runs)


@lru_cache(maxsize=256)
def _glyph_runs(sign: str, scale: int) -> Runs:
    rows = GLYPHS[sign].split()
    width, height = text_width(sign, scale), len(rows) * scale
    return runs_where(lambda x, y: rows[y // scale][x // scale] == "#", width, height)


def _gap(scale: int) -> int:
    return (scale + 1) // 2
