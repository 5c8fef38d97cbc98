"""Shows frames on dimmable lamps, through a controller on the network."""

import time

from hardware_bridge.config.layout import Layout
from hardware_bridge.config.targets import Target
from hardware_bridge.frames.picture import WINDOWS, Colours
from hardware_bridge.frames.protocol import Rows
from hardware_bridge.frames.schedule import clock
from hardware_bridge.outputs.packets import create_packer
from hardware_bridge.outputs.udp import UdpSender
from hardware_bridge.pixels.channels import ChannelEncoder
from hardware_bridge.pixels.dimmer import DARK, Dimmer
from hardware_bridge.pixels.mapping import PixelMap

FADE_STEP_SECONDS = 0.025  # A DMX line carries 44 full frames a second.
# E1.31 asks for three copies of a change, and then one every 0.8 to 1 s. That suits the others too.
COPIES = 3
KEEP_ALIVE_SECONDS = 0.8
RETRY_SECONDS = 0.1


class NetworkOutput:
    gap_seconds = 0.002

    def __init__(self, target: Target, layout: Layout, pixels: PixelMap) -> None:
        self.ready_at = 0.0
        self.repeat_seconds = KEEP_ALIVE_SECONDS
        self._dimmer = Dimmer(layout.fade)
        self._encoder = ChannelEncoder(layout, pixels)
        self._packer = create_packer(target, layout, len(pixels.windows))
        self._sender = UdpSender(target)
        self._channels = b""
        self._copies = 0

    def show(self, rows: Rows, colours: Colours) -> bool:
        channels = self._encoder.encode(self._dimmer.lights(rows, colours, clock()))
        if not self._sender.send(self._packer.pack(channels)):
            self.ready_at, self._copies = clock() + RETRY_SECONDS, 0
            return False
        self._copies = self._copies + 1 if channels == self._channels else 1
        self._channels = channels
        is_settled = self._dimmer.is_steady and self._copies >= COPIES
        self.repeat_seconds = KEEP_ALIVE_SECONDS if is_settled else FADE_STEP_SECONDS
        self.ready_at = clock() + self.gap_seconds
        return True

    def close(self) -> None:
        """Cuts any fade short, so that a receiver that holds its last frame holds a dark one."""
        dark = self._encoder.encode([DARK] * WINDOWS)
        for pack in (self._packer.pack, self._packer.pack_end):
            for _ in range(COPIES):
                self._sender.send(pack(dark))
                time.sleep(FADE_STEP_SECONDS)
        self._sender.close()
