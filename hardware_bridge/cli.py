"""The `afterglow-bridge` command."""

import argparse
import logging
import signal
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from threading import Thread

from hardware_bridge.config_file import SECTION, SettingsError
from hardware_bridge.fault_log import log
from hardware_bridge.pattern import run_test_pattern
from hardware_bridge.playback import Control, MessageQueue, Output, Playback
from hardware_bridge.ports import PortFinder, describe_ports
from hardware_bridge.protocol import FORMATS
from hardware_bridge.serial_output import SerialOutput
from hardware_bridge.settings import DEFAULT_FILE, OPTIONS, Settings, load_settings
from hardware_bridge.stream import StreamClient
from hardware_bridge.terminal_output import TerminalOutput

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command, and returns its exit status."""
    parser = _parser()
    flags = parser.parse_args(arguments)
    if flags.list_ports:
        print(describe_ports())
        return 0
    messages = MessageQueue()
    try:
        settings = load_settings(vars(flags), flags.config)
        if flags.show_settings:
            print(_describe_settings(settings))
            return 0
        source, output = _frame_source(flags, settings, messages), _output(flags, settings)
    except SettingsError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    return _run(source, messages, output)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="afterglow-bridge", description="Relays a wall of an Afterglow site to a serial port."
    )
    add = parser.add_argument
    for name, option in OPTIONS.items():
        default = getattr(Settings, name)
        about = f"{option.help} (default: {default})" if default else option.help
        add(option.flag, dest=name, metavar=option.flag[2:].upper(), help=about)
    add("--config", type=Path, metavar="FILE", help=f"settings file (default: ./{DEFAULT_FILE})")
    add("--list-ports", action="store_true", help="list the serial ports and exit")
    add("--show-settings", action="store_true", help="print the settings in effect and exit")
    add("--test-pattern", action="store_true", help="walk across the lamps, with no server")
    add("--terminal", action="store_true", help="draw the wall here, with no port")
    return parser


def _describe_settings(settings: Settings) -> str:
    values = asdict(settings) | {"key": "(set)" if settings.key else ""}
    return "\n".join(f"{name} = {value}" for name, value in values.items())


def _frame_source(
    flags: argparse.Namespace, settings: Settings, messages: MessageQueue
) -> Callable[[], None]:
    if flags.test_pattern:
        return partial(run_test_pattern, messages, 0 if flags.terminal else settings.reset_wait)
    if not settings.wall:
        raise _missing_setting("wall", "--test-pattern needs none")
    return StreamClient(
        messages, settings.server, settings.wall, settings.key, settings.silence
    ).run


def _output(flags: argparse.Namespace, settings: Settings) -> Output:
    if flags.terminal:
        return TerminalOutput(sys.stdout)
    if not settings.serial:
        raise _missing_setting("serial", "--list-ports shows the ports, and --terminal needs none")
    return SerialOutput(PortFinder(settings.serial), FORMATS[settings.format], settings.reset_wait)


def _missing_setting(name: str, hint: str) -> SettingsError:
    return SettingsError(
        f"Give {OPTIONS[name].flag}, or set `{name}` under [{SECTION}] in {DEFAULT_FILE}. {hint}."
    )


def _run(source: Callable[[], None], messages: MessageQueue, output: Output) -> int:
    """Plays the source's frames until a signal arrives or the source fails."""
    failed = False

    def run_source() -> None:
        # A bridge that exits gets restarted; one without a source would stay dark.
        nonlocal failed
        try:
            source()
        finally:
            failed = True
            messages.put(Control.STOP)

    for name in STOP_SIGNALS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: messages.put(Control.STOP))
    Thread(target=run_source, daemon=True).start()
    try:
        Playback(messages, output).run()
    except BrokenPipeError:
        return 1  # Whatever read the terminal picture has gone.
    log.info("Stopped.")
    return int(failed)
