"""Makes the outputs that the settings ask for, and plays each on a thread of its own."""

import sys
from collections.abc import Callable, Sequence
from threading import Thread

from hardware_bridge.config.layout import Layout
from hardware_bridge.config.options import LAYOUT_OPTIONS
from hardware_bridge.config.settings import Settings
from hardware_bridge.fault_log import log
from hardware_bridge.frames.protocol import COLUMNS, frame_encoder
from hardware_bridge.frames.schedule import Control, Message, clock
from hardware_bridge.outputs.network_output import NetworkOutput
from hardware_bridge.outputs.playback import MessageQueue, Output, Playback
from hardware_bridge.outputs.ports import PortFinder
from hardware_bridge.outputs.serial_output import SerialOutput
from hardware_bridge.outputs.terminal_output import TerminalOutput
from hardware_bridge.pixels.mapping import PixelMap

STOP_TIMEOUT_SECONDS = 3.0


def create_outputs(settings: Settings, has_terminal: bool) -> list[Output]:
    """Raises `SettingsError` for a layout that cannot work. The terminal replaces the port."""
    outputs: list[Output] = []
    maps = []
    for target in settings.output:
        layout = settings.layout_of(target)
        maps.append(_map_pixels(layout))
        outputs.append(NetworkOutput(target, layout, maps[-1]))
    if has_terminal:
        outputs.append(TerminalOutput(sys.stdout, maps[0] if maps else _map_pixels(settings)))
    elif settings.serial:
        encode = frame_encoder(settings.format, settings.invert)
        finder = PortFinder(settings.serial)
        outputs.append(
            SerialOutput(finder, encode, settings.reset_wait, settings.baud, settings.invert)
        )
        if not maps:
            _warn_of_unused_layout(settings)
    elif maps and settings.invert:
        log.warning("--invert is for --port. The channels of --output ignore it.")
    return outputs


def _map_pixels(layout: Layout) -> PixelMap:
    pixels = PixelMap(layout)
    if missing := pixels.missing_windows():
        places = "; ".join(f"row {at // COLUMNS + 1}, column {at % COLUMNS + 1}" for at in missing)
        log.warning(f"{layout.map} has no lamp for these windows of the picture: {places}.")
    return pixels


def _warn_of_unused_layout(settings: Settings) -> None:
    for name, option in LAYOUT_OPTIONS.items():
        if getattr(settings, name) != getattr(Layout, name):
            log.warning(
                f"{option.flag} is for --output and --terminal. The port's bytes ignore it."
            )


class OutputThreads:
    """Gives every output the same messages. One that stalls holds up no other."""

    def __init__(
        self, outputs: Sequence[Output], start: Callable[[Callable[[], None]], Thread]
    ) -> None:
        self._queues = [MessageQueue() for _ in outputs]
        self._threads = [
            start(Playback(queue, output).run)
            for queue, output in zip(self._queues, outputs, strict=True)
        ]

    def send(self, message: Message) -> None:
        for queue in self._queues:
            queue.put(message)

    def stop(self) -> None:
        """Darkens every output, and waits for that."""
        self.send(Control.STOP)
        deadline = clock() + STOP_TIMEOUT_SECONDS
        for thread in self._threads:
            thread.join(max(deadline - clock(), 0))
