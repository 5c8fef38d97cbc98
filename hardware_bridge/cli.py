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
from hardware_bridge.player import Inbox, Lamps, Notice, Player
from hardware_bridge.ports import PortFinder, describe_ports
from hardware_bridge.serial_lamps import SerialLamps
from hardware_bridge.settings import DEFAULT_FILE, OPTIONS, Settings, load_settings
from hardware_bridge.stream import Follower
from hardware_bridge.terminal_lamps import TerminalLamps
from hardware_bridge.trouble import log
from hardware_bridge.walk import walk
from hardware_bridge.wire import FORMATS

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    flags = parser.parse_args(arguments)
    if flags.list_ports:
        print(describe_ports())
        return 0
    inbox = Inbox()
    try:
        settings = load_settings(vars(flags), flags.config)
        if flags.show_settings:
            print(_describe(settings))
            return 0
        feed, lamps = _feed(flags, settings, inbox), _lamps(flags, settings)
    except SettingsError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    return _run(feed, inbox, lamps)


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


def _describe(settings: Settings) -> str:
    values = asdict(settings) | {"key": "(set)" if settings.key else ""}
    return "\n".join(f"{name} = {value}" for name, value in values.items())


def _feed(flags: argparse.Namespace, settings: Settings, inbox: Inbox) -> Callable[[], None]:
    if flags.test_pattern:
        return partial(walk, inbox, 0 if flags.terminal else settings.reset_wait)
    if not settings.wall:
        raise _missing("wall", "--test-pattern needs none")
    return Follower(inbox, settings.server, settings.wall, settings.key, settings.silence).run


def _lamps(flags: argparse.Namespace, settings: Settings) -> Lamps:
    if flags.terminal:
        return TerminalLamps(sys.stdout)
    if not settings.serial:
        raise _missing("serial", "--list-ports shows the ports, and --terminal needs none")
    return SerialLamps(PortFinder(settings.serial), FORMATS[settings.format], settings.reset_wait)


def _missing(name: str, hint: str) -> SettingsError:
    return SettingsError(
        f"Give {OPTIONS[name].flag}, or set `{name}` under [{SECTION}] in {DEFAULT_FILE}. {hint}."
    )


def _run(feed: Callable[[], None], inbox: Inbox, lamps: Lamps) -> int:
    failed = False

    def feed_or_stop() -> None:
        # A bridge that exits gets restarted; one that has lost its feed would sit dark all night.
        nonlocal failed
        try:
            feed()
        finally:
            failed = True
            inbox.put(Notice.STOP)

    for name in STOP_SIGNALS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: inbox.put(Notice.STOP))
    Thread(target=feed_or_stop, daemon=True).start()
    try:
        Player(inbox, lamps).run()
    except BrokenPipeError:
        return 1  # Whatever read the terminal picture has gone.
    log.info("Stopped.")
    return int(failed)
