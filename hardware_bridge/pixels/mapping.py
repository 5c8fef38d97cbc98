"""Fits the picture to the hardware: which window each pixel shows."""

from pathlib import Path

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.layout import PICTURE_SIZE, Layout, Size
from hardware_bridge.frames.picture import ROWS, WINDOWS
from hardware_bridge.frames.protocol import COLUMNS
from hardware_bridge.pixels.map_file import Grid, read_map

UNUSED = WINDOWS
"""Stands for the window of a pixel that lies outside the picture."""


class PixelMap:
    """Raises `SettingsError` if the picture cannot be shown on the layout."""

    windows: list[int]
    """The window that each pixel shows, in the order of the wire."""
    lines: Grid
    """How to draw the pixels: the map file's rows, or else one run of the wire to a line."""

    def __init__(self, layout: Layout) -> None:
        self.lines, grid = lay_out(layout)
        self.windows = [UNUSED] * max(place.stop for row in grid for place in row)
        _check_fits(size_of(grid), layout)
        self._place_picture(grid)
        if len(self.missing_windows()) == WINDOWS:
            raise SettingsError(f"{layout.map}: no lamp lies under the picture, which is centred.")

    def missing_windows(self) -> list[int]:
        """Lists the windows that no pixel shows."""
        return sorted(set(range(WINDOWS)) - set(self.windows))

    def _place_picture(self, grid: Grid) -> None:
        width, height = size_of(grid)
        scale = min(width // COLUMNS, height // ROWS)
        left, top = (width - COLUMNS * scale) // 2, (height - ROWS * scale) // 2
        for y in range(ROWS * scale):
            for x in range(COLUMNS * scale):
                for pixel in grid[top + y][left + x]:
                    self.windows[pixel] = y // scale * COLUMNS + x // scale


def lay_out(layout: Layout) -> tuple[Grid, Grid]:
    """Returns the pixels as a terminal draws them, and as they lie under the upright picture."""
    if layout.map:
        lines = grid = _read_checked_map(layout.map, layout)
    else:
        lines = _runs(layout)
        grid = _lay_out_runs(lines, layout)
    return lines, _as_viewed(grid, layout)


def size_of(grid: Grid) -> Size:
    return Size(len(grid[0]), len(grid))


def _transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def _read_checked_map(path: Path, layout: Layout) -> Grid:
    grid = read_map(path)
    if layout.serpentine or layout.columns:
        raise SettingsError(f"{path} gives the wiring, so leave out --serpentine and --columns.")
    if layout.size not in (PICTURE_SIZE, size_of(grid)):
        raise SettingsError(
            f"{path} is {size_of(grid)}, but the size is {layout.size}. A map needs no --size."
        )
    return grid


def _runs(layout: Layout) -> Grid:
    """Cuts the wire into its straight runs."""
    width, height = layout.size
    length = height if layout.columns else width
    places = [range(pixel, pixel + 1) for pixel in range(width * height)]
    return [places[start : start + length] for start in range(0, len(places), length)]


def _lay_out_runs(runs: Grid, layout: Layout) -> Grid:
    if layout.serpentine:
        runs = [run[::-1] if number % 2 else run for number, run in enumerate(runs)]
    return _transposed(runs) if layout.columns else runs


def _as_viewed(grid: Grid, layout: Layout) -> Grid:
    """Turns the grid so that the picture, once rotated and then flipped, stands upright on it."""
    if layout.flip in ("horizontal", "both"):
        grid = [row[::-1] for row in grid]
    if layout.flip in ("vertical", "both"):
        grid = grid[::-1]
    for _ in range(layout.rotate // 90):
        grid = _transposed(grid)[::-1]
    return grid


def _check_fits(viewed: Size, layout: Layout) -> None:
    is_turned = layout.rotate in (90, 270)
    size = Size(viewed.height, viewed.width) if is_turned else viewed
    needed = Size(ROWS, COLUMNS) if is_turned else PICTURE_SIZE
    if size.width >= needed.width and size.height >= needed.height:
        return
    if size.width >= needed.height and size.height >= needed.width:
        hint = f"It would fit {'without --rotate' if is_turned else 'with --rotate 90'}."
    else:
        hint = "For a façade with fewer windows, use a map with - where there is no lamp."
    subject = f"The map in {layout.map}" if layout.map else "The size"
    raise SettingsError(f"{subject} is {size}, smaller than the picture's {needed}. {hint}")
