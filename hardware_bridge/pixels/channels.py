"""Turns the windows' lights into the channel values of every pixel."""

from collections.abc import Sequence

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.layout import Layout
from hardware_bridge.pixels.dimmer import DARK, Light
from hardware_bridge.pixels.mapping import PixelMap


class ChannelEncoder:
    def __init__(self, layout: Layout, pixels: PixelMap) -> None:
        self._layout = layout
        self._windows = pixels.windows
        self._order = channel_order(layout)

    def encode(self, lights: Sequence[Light]) -> bytes:
        # The light after the last window's is that of the unused pixels.
        values = [self._encode_pixel(light) for light in (*lights, DARK)]
        return b"".join([values[window] for window in self._windows])

    def _encode_pixel(self, light: Light) -> bytes:
        colour, level = light
        full = 255 * level * self._layout.brightness / 100
        if self._layout.pixel == "mono":
            return bytes([round(full)])
        red, green, blue = (round(full * (part / 255) ** self._layout.gamma) for part in colour)
        white = min(red, green, blue) if "w" in self._order else 0
        values = {"r": red - white, "g": green - white, "b": blue - white, "w": white}
        return bytes(values[name] for name in self._order)


def channel_order(layout: Layout) -> str:
    """Returns the names of a pixel's channels, in the order in which they are sent."""
    if layout.pixel == "rgb" and "w" in layout.order:
        raise SettingsError(f"The order {layout.order} has a white channel. Add --pixel rgbw.")
    order = layout.order or "rgb"
    return f"{order}w" if layout.pixel == "rgbw" and "w" not in order else order
