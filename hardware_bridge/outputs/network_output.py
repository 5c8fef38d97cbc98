"""Shows frames on dimmable lamps, through a controller on the network."""

import time

from hardware_bridge.config.layout import CHANNELS_PER_PIXEL, Layout
from hardware_bridge.config.targets import Target
from hardware_bridge.frames.picture import Colours
from hardware_bridge.frames.protocol import Rows
from hardware_bridge.frames.schedule import clock
from hardware_bridge.outputs.packets import create_packer
from hardware_bridge.outputs.udp import UdpSender
from hardware_bridge.pixels.channels import ChannelEncoder
from hardware_bridge.pixels.dimmer import Dimmer
from hardware_bridge.pixels.mapping import PixelMap
from hardware_bridge.pixels.screen import ScreenEncoder, ScreenMap

FRAME_SECONDS = 0.025  # A DMX line carries 44 full frames a second.
# E1.31 asks for three copies of a change, and then one every 0.8 to 1 s. That suits the others too.
COPIES = 3
KEEP_ALIVE_SECONDS = 0.8
RETRY_SECONDS = 0.1


class Controller:
    """Sends channel values, and says when it wants them again."""

    gap_seconds = 0.002

    def __init__(self, target: Target, layout: Layout, pixel_count: int) -> None:
        self.ready_at = 0.0
        self.repeat_seconds = KEEP_ALIVE_SECONDS
        self._packer = create_packer(target, layout, pixel_count)
        self._sender = UdpSender(target)
        self._dark = bytes(pixel_count * CHANNELS_PER_PIXEL[layout.pixel])
        self._channels = b""
        self._copies = 0

    def close(self) -> None:
        """Cuts any fade short, so that a receiver that holds its last frame holds a dark one."""
        for pack in (self._packer.pack, self._packer.pack_end):
            for _ in range(COPIES):
                self._sender.send(pack(self._dark))
                time.sleep(FRAME_SECONDS)
        self._sender.close()

    def _send(self, channels: bytes, is_steady: bool = True) -> bool:
        if not self._sender.send(self._packer.pack(channels)):
            self.ready_at, self._copies = clock() + RETRY_SECONDS, 0
            return False
        self._copies = self._copies + 1 if channels == self._channels else 1
        self._channels = channels
        is_settled = is_steady and self._copies >= COPIES
        self.repeat_seconds = KEEP_ALIVE_SECONDS if is_settled else FRAME_SECONDS
        self.ready_at = clock() + self.gap_seconds
        return True


class NetworkOutput(Controller):
    """Shows the picture of windows."""

    def __init__(self, target: Target, layout: Layout, pixels: PixelMap) -> None:
        self._dimmer = Dimmer(layout.fade)
        self._encoder = ChannelEncoder(layout, pixels)
        super().__init__(target, layout, len(pixels.windows))

    def show(self, rows: Rows, colours: Colours) -> bool:
        channels = self._encoder.encode(self._dimmer.lights(rows, colours, clock()))
        return self._send(channels, self._dimmer.is_steady)


class NetworkScreen(Controller):
    """Shows pictures of the hardware's own size."""

    def __init__(self, target: Target, layout: Layout, screen: ScreenMap) -> None:
        self._encoder = ScreenEncoder(layout, screen)
        super().__init__(target, layout, len(screen.places))

    def show(self, pixels: bytes) -> bool:
        return self._send(self._encoder.encode(pixels))
