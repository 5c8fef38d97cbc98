"""The `afterglow-bridge` command."""

import argparse
import logging
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path

from hardware_bridge.client.stream import StreamClient
from hardware_bridge.config.config_file import SECTION
from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.options import parse_switch
from hardware_bridge.config.settings import (
    DEFAULT_FILE,
    OPTION_GROUPS,
    OPTIONS,
    OUTPUT,
    Settings,
    load_settings,
)
from hardware_bridge.fault_log import log
from hardware_bridge.frames.pattern import run_test_pattern
from hardware_bridge.frames.schedule import Send
from hardware_bridge.mats.arrows import POLL_SECONDS
from hardware_bridge.mats.joysticks import Joysticks
from hardware_bridge.mats.sides import Sides
from hardware_bridge.outputs.creating import OutputThreads, create_outputs
from hardware_bridge.outputs.ports import describe_ports
from hardware_bridge.tasks import Tasks


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command, and returns its exit status."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack a letter of a file's name.
    parser = _parser()
    flags = parser.parse_args(arguments)
    if flags.list_ports:
        print(describe_ports())
        return 0
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    try:
        settings = load_settings(vars(flags), flags.config)
        if flags.show_settings:
            print(_describe_settings(settings))
            return 0
        if flags.set_up_mats or (settings.mats and not flags.test_pattern):
            _require_mat_packages()
        return _set_up_mats(settings) if flags.set_up_mats else _run(flags, settings)
    except SettingsError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="afterglow-bridge",
        usage="%(prog)s [options]",
        description="Shows a wall of an Afterglow site on real lamps.",
    )
    add = parser.add_argument
    add("--config", type=Path, metavar="FILE", help=f"settings file (default: ./{DEFAULT_FILE})")
    add("--list-ports", action="store_true", help="list the serial ports and exit")
    add("--show-settings", action="store_true", help="print the settings in effect and exit")
    add("--test-pattern", action="store_true", help="walk across the lamps, with no server")
    add("--terminal", action="store_true", help="draw the wall here, with no port")
    add("--set-up-mats", action="store_true", help="learn the mats' arrows afresh and exit")
    for title, options in OPTION_GROUPS.items():
        add_to_group = parser.add_argument_group(title).add_argument
        for name, option in options.items():
            default = getattr(Settings, name)
            about = f"{option.help} (default: {default})" if default else option.help
            add = partial(add_to_group, option.flag, dest=name, help=about)
            if option.parse is parse_switch:
                add(action=argparse.BooleanOptionalAction)
            else:
                add(
                    action="append" if option is OUTPUT else "store",
                    metavar=option.flag[2:].upper(),
                )
    return parser


def _describe_settings(settings: Settings) -> str:
    values = {name: getattr(settings, name) for name in OPTIONS}
    values["key"] = "(set)" if settings.key else ""
    values["output"] = " ".join(map(str, settings.output))
    values["map"] = settings.map or ""
    return "\n".join(f"{name} = {value}" for name, value in values.items())


def _run(flags: argparse.Namespace, settings: Settings) -> int:
    """Plays until a signal arrives or a part fails, and leaves the lamps dark."""
    source, outputs = _frame_source(flags, settings), create_outputs(settings, flags.terminal)
    has_mats = settings.mats and not flags.test_pattern
    if not outputs and not has_mats:
        raise SettingsError(
            f"Give --port or --output, or set `serial` or `output` under [{SECTION}] in "
            f"{DEFAULT_FILE}. --list-ports shows the ports, and --terminal needs neither."
        )
    if has_mats and not settings.key:
        raise _missing_setting("key", "Mats play with the wall's key")
    tasks = Tasks()
    tasks.stop_on_signals()
    threads = OutputThreads(outputs, tasks.start)
    try:
        if outputs:
            tasks.start(partial(source, threads.send))
        if has_mats:
            _play_mats(settings, tasks)
        else:
            tasks.wait()
    finally:
        tasks.stop()
        threads.stop()
    log.info("Stopped.")
    return int(tasks.has_failed)


def _frame_source(flags: argparse.Namespace, settings: Settings) -> Callable[[Send], None]:
    if flags.test_pattern:
        has_board = settings.serial and not flags.terminal
        return partial(run_test_pattern, settings.reset_wait if has_board else 0)
    if not settings.wall:
        raise _missing_setting("wall", "--test-pattern needs none")
    layouts = [settings.layout_of(target) for target in settings.output]
    if flags.terminal and not layouts:
        layouts = [settings]
    wants_scenes = any(layout.show == "screen" for layout in layouts)
    return StreamClient(
        settings.server, settings.wall, settings.key, settings.silence, wants_scenes
    ).run


def _missing_setting(name: str, hint: str) -> SettingsError:
    return SettingsError(
        f"Give {OPTIONS[name].flag}, or set `{name}` under [{SECTION}] in {DEFAULT_FILE}. {hint}."
    )


def _require_mat_packages() -> None:
    """Lamps need pyserial alone, so these are imported only for mats."""
    if not (find_spec("sdl2") and find_spec("urllib3")):
        raise SettingsError(
            "Mats need SDL and urllib3: pip install --no-deps pysdl2 pysdl2-dll urllib3"
        )


def _play_mats(settings: Settings, tasks: Tasks) -> None:
    """Runs on the main thread, as SDL must on macOS."""
    from hardware_bridge.mats.player import MatPlayer

    player = MatPlayer(settings.server, settings.wall, settings.key, settings.mats_file)
    sides = Sides(
        settings.mats_file, player.add_step, on_press=partial(player.add_step, is_gamepad=True)
    )
    with Joysticks() as joysticks:
        tasks.start(player.run)
        tasks.wait(lambda: sides.update(joysticks.read()), POLL_SECONDS)


def _set_up_mats(settings: Settings) -> int:
    tasks = Tasks()
    tasks.stop_on_signals()
    sides = Sides(settings.mats_file, lambda *_: None, is_setting_up=True)

    def poll() -> None:
        sides.update(joysticks.read())
        if sides.are_learnt:
            tasks.stop()

    with Joysticks() as joysticks:
        log.info("With one mat, press Ctrl+C after player 1.")
        tasks.wait(poll, POLL_SECONDS)
    return int(sides.is_unsaved)
