"""Sends a picture of the hardware's own size along its wire, as channel values."""

from operator import sub

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.layout import CHANNELS_PER_PIXEL, Layout, Size
from hardware_bridge.pixels.channels import channel_order
from hardware_bridge.pixels.mapping import lay_out, size_of

MIN_SIDE = 8
LARGEST = Size(128, 64)


class ScreenMap:
    """Raises `SettingsError` if scenes cannot be shown on the layout."""

    places: list[int]
    """The picture's pixel that each of the wire's shows, or the number after the last for none."""

    def __init__(self, layout: Layout) -> None:
        self.lines, grid = lay_out(layout)
        self.size = width, height = size_of(grid)
        if min(self.size) < MIN_SIDE or width * height > LARGEST.width * LARGEST.height:
            subject = f"the map in {layout.map}" if layout.map else "the size"
            raise SettingsError(
                f"--show screen needs a matrix from {MIN_SIDE}x{MIN_SIDE} to as many pixels as "
                f"{LARGEST}, and {subject} is {self.size}. Give yours, as in --size 16x16."
            )
        self.places = [width * height] * max(place.stop for row in grid for place in row)
        for at, place in enumerate(place for row in grid for place in row):
            self.places[place.start : place.stop] = [at] * len(place)


class ScreenEncoder:
    def __init__(self, layout: Layout, screen: ScreenMap) -> None:
        self._pixel = layout.pixel
        self._order = channel_order(layout)
        self._stretches = _straight_stretches(screen.places)
        self._channel_count = CHANNELS_PER_PIXEL[layout.pixel] * len(screen.places)
        full = 255 * layout.brightness / 100
        self._levels = bytes(round(full * (part / 255) ** layout.gamma) for part in range(256))

    def encode(self, pixels: bytes) -> bytes:
        """Takes red, green and blue, row by row."""
        dimmed = pixels.translate(self._levels) + bytes(3)
        parts = {name: self._along_wire(dimmed[at::3]) for at, name in enumerate("rgb")}
        if self._pixel == "mono":
            return bytes(map(max, *parts.values()))
        if self._pixel == "rgbw":
            white = bytes(map(min, *parts.values()))
            parts = {name: bytes(map(sub, part, white)) for name, part in parts.items()}
            parts["w"] = white
        channels = bytearray(self._channel_count)
        for at, name in enumerate(self._order):
            channels[at :: len(self._order)] = parts[name]
        return bytes(channels)

    def _along_wire(self, values: bytes) -> bytes:
        return b"".join([values[stretch] for stretch in self._stretches])


def _straight_stretches(places: list[int]) -> list[slice]:
    """Cuts the wire into evenly spaced stretches, since a slice copies far faster than a loop."""
    stretches, first = [], 0
    while first < len(places):
        step = (places[first + 1] - places[first] if first + 1 < len(places) else 0) or 1
        end = first + 1
        while end < len(places) and places[end] - places[end - 1] == step:
            end += 1
        stop = places[end - 1] + step
        stretches.append(slice(places[first], stop if stop >= 0 else None, step))
        first = end
    return stretches
