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
from hardware_bridge.outputs.network_output import NetworkOutput, NetworkScreen
from hardware_bridge.outputs.playback import Playback, WindowsPlayback
from hardware_bridge.outputs.ports import PortFinder
from hardware_bridge.outputs.screen_playback import ScreenPlayback
from hardware_bridge.outputs.serial_output import SerialOutput
from hardware_bridge.outputs.terminal_output import TerminalOutput, TerminalScreen
from hardware_bridge.pixels.mapping import PixelMap
from hardware_bridge.pixels.screen import ScreenMap

STOP_TIMEOUT_SECONDS = 3.0


def create_outputs(settings: Settings, has_terminal: bool) -> list[Playback]:
    """Raises `SettingsError` for a layout that cannot work. The terminal replaces the port."""
    outputs: list[Playback] = []
    maps = []
    for target in settings.output:
        layout = settings.layout_of(target)
        maps.append(pixels := _map_pixels(layout))
        if isinstance(pixels, ScreenMap):
            screen = NetworkScreen(target, layout, pixels)
            outputs.append(ScreenPlayback(screen, pixels.size, str(target)))
        else:
            outputs.append(WindowsPlayback(NetworkOutput(target, layout, pixels)))
    if has_terminal:
        pixels = maps[0] if maps else _map_pixels(settings)
        if isinstance(pixels, ScreenMap):
            terminal = TerminalScreen(sys.stdout, pixels)
            outputs.append(ScreenPlayback(terminal, pixels.size, "the terminal"))
        else:
            outputs.append(WindowsPlayback(TerminalOutput(sys.stdout, pixels)))
    elif settings.serial:
        encode = frame_encoder(settings.format, settings.invert)
        finder = PortFinder(settings.serial)
        port = SerialOutput(finder, encode, settings.reset_wait, settings.baud, settings.invert)
        outputs.append(WindowsPlayback(port))
        if not maps:
            _warn_of_unused_layout(settings)
    elif maps and settings.invert:
        log.warning("--invert is for --port. The channels of --output ignore it.")
    return outputs


def _map_pixels(layout: Layout) -> PixelMap | ScreenMap:
    if layout.show == "screen":
        return ScreenMap(layout)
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
        self, outputs: Sequence[Playback], start: Callable[[Callable[[], None]], Thread]
    ) -> None:
        self._queues = [output.messages for output in outputs]
        self._threads = [start(output.run) for output in outputs]

    def send(self, message: Message) -> None:
        for queue in self._queues:
            queue.put(message)

    def stop(self) -> None:
        """Darkens every output, and waits for that."""
        self.send(Control.STOP)
        deadline = clock() + STOP_TIMEOUT_SECONDS
        for thread in self._threads:
            thread.join(max(deadline - clock(), 0))
