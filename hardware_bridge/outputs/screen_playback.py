"""A matrix's loop: draws the scene that is due, at 40 frames a second while something moves."""

import math
from typing import Protocol

from hardware_bridge.config.layout import Size
from hardware_bridge.drawing.flash_limit import FlashLimit
from hardware_bridge.drawing.scene import draw_scene
from hardware_bridge.fault_log import log
from hardware_bridge.frames.scene import Board, Scene
from hardware_bridge.outputs.network_output import FRAME_SECONDS
from hardware_bridge.outputs.playback import Playback

DARK_SCENE = Scene(0)


class Screen(Protocol):
    """Like `Output`, for pictures of its own size."""

    ready_at: float
    repeat_seconds: float

    def show(self, pixels: bytes) -> bool:
        """Sends red, green and blue, row by row, and returns whether they went out."""

    def close(self) -> None: ...


class ScreenPlayback(Playback):
    def __init__(self, screen: Screen, size: Size, name: str) -> None:
        super().__init__()
        self._screen = screen
        self._size = size
        self._name = name
        self._limit = FlashLimit(size.width * size.height)
        self._shown: bytes | None = None
        self._repeat_at = -math.inf
        self._next_frame_at = -math.inf
        self._too_large: set[tuple[str, int]] = set()

    def _show_due_frame(self, now: float) -> float:
        if now < (ready_at := max(self._screen.ready_at, self._timeline.held_until)):
            return ready_at
        pixels, wait = self._draw(now)
        pixels = self._limit.apply(pixels, int(now * 1000))
        is_moving = wait <= 0 or self._limit.is_holding
        if is_moving or pixels != self._shown or now >= self._repeat_at:
            self._shown = pixels if self._screen.show(pixels) else None
            self._repeat_at = now + self._screen.repeat_seconds
        if self._shown is None:
            return self._screen.ready_at
        if not is_moving:
            return min(now + wait, self._repeat_at)
        # Counting from when this frame was due keeps the rate, though each wait ends late.
        is_on_time = 0 <= now - self._next_frame_at < FRAME_SECONDS / 2
        self._next_frame_at = (self._next_frame_at if is_on_time else now) + FRAME_SECONDS
        return self._next_frame_at

    def _draw(self, now: float) -> tuple[bytes, float]:
        """Returns the pixels, and in how many seconds they change."""
        scenes = self._timeline.scenes
        at_ms = self._timeline.server_ms(now) if scenes else 0
        scene = next((each for each in reversed(scenes) if each.at_ms <= at_ms), DARK_SCENE)
        if scene.board:
            self._check_size(scene.board)
        pixels, next_ms = draw_scene(scene, *self._size, at_ms)
        next_ms = min([next_ms, *(each.at_ms for each in scenes if each.at_ms > at_ms)])
        return pixels, (next_ms - at_ms) / 1000

    def _check_size(self, board: Board) -> None:
        if board.needs > min(self._size) and (board.title, board.needs) not in self._too_large:
            self._too_large.add((board.title, board.needs))
            log.warning(
                f"This board of {board.title} needs {Size(board.needs, board.needs)} pixels to be "
                f"read, and {self._name} has {self._size}."
            )

    def _switch_off(self) -> None:
        self._screen.show(bytes(3 * self._size.width * self._size.height))
        self._screen.close()
