"""Gives each side of the wall a device, as devices come and go, and reports their steps."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hardware_bridge.fault_log import log
from hardware_bridge.mats.arrows import ArrowReader
from hardware_bridge.mats.gamepad import GamepadReader
from hardware_bridge.mats.inputs import Reading
from hardware_bridge.mats.learning import Learner
from hardware_bridge.mats.mats_file import SIDES, Mat, read_mats, write_mats


class Holder(NamedTuple):
    device: int
    reader: ArrowReader | GamepadReader
    is_mat: bool


class Sides:
    """A side belongs to its own mat. Without that, a gamepad plays it, or a new mat is learnt.

    `is_setting_up` forgets the known mats, and learns gamepads too. `on_press` gets all that
    is pressed on a gamepad, in place of `on_step`.
    """

    def __init__(
        self,
        path: Path,
        on_step: Callable[[int, str], None],
        is_setting_up: bool = False,
        on_press: Callable[[int, str], None] | None = None,
    ) -> None:
        self.is_unsaved = False
        self._path = path
        self._on_step = on_step
        self._on_press = on_press or on_step
        self._is_setting_up = is_setting_up
        self._mats = {} if is_setting_up else read_mats(path)
        self._holders: dict[int, Holder] = {}
        self._learner: Learner | None = None
        self._devices: list[int] | None = None

    @property
    def are_learnt(self) -> bool:
        return len(self._mats) == len(SIDES)

    def update(self, readings: list[Reading]) -> None:
        """Takes one poll's readings."""
        by_device = {reading.device: reading for reading in readings}
        if list(by_device) != self._devices:
            self._devices = list(by_device)
            self._assign_devices(readings)
        for side, holder in self._holders.items():
            report = self._on_step if holder.is_mat else self._on_press
            for direction in holder.reader.steps(by_device[holder.device]):
                report(side, direction)
        self._learn(readings)

    def _assign_devices(self, readings: list[Reading]) -> None:
        for side, holder in list(self._holders.items()):
            if all(reading.device != holder.device for reading in readings):
                del self._holders[side]
                kind = "mat" if holder.is_mat else "gamepad"
                log.warning(f"Player {side}'s {kind} is unplugged. Waiting for its return.")
        if not readings:
            log.info("No mat is plugged in. On Linux, this user must be in the group input.")
        for is_exact in (True, False):
            for side, mat in self._mats.items():
                for reading in self._unheld(readings):
                    is_twin = not is_exact or _twin_of(reading, readings) == mat.twin
                    if reading.model == mat.model and is_twin and not self._has_mat(side):
                        self._holders[side] = Holder(reading.device, ArrowReader(mat.arrows), True)
                        log.info(f"Player {side} plays on {reading.name}.")
        if not self._is_setting_up:
            self._assign_gamepads(readings)

    def _assign_gamepads(self, readings: list[Reading]) -> None:
        gamepads = [each for each in self._unheld(readings) if each.d_pad is not None]
        for side, reading in zip(self._free_sides(), gamepads, strict=False):
            self._holders[side] = Holder(reading.device, GamepadReader(), False)
            log.info(
                f"Player {side} plays on the D-pad of {reading.name}. "
                "If that is a mat and its arrows are wrong, run --set-up-mats."
            )

    def _learn(self, readings: list[Reading]) -> None:
        unknown = [
            each for each in self._unheld(readings) if each.d_pad is None or self._is_setting_up
        ]
        sides = self._free_sides()
        if not sides or not (unknown or self._is_setting_up):
            self._learner = None
            return
        if self._learner is None or self._learner.side != sides[0]:
            self._learner = Learner(sides[0])
        if learnt := self._learner.update(unknown):
            mat = Mat(learnt.model, _twin_of(learnt, readings), self._learner.arrows)
            self._holders[sides[0]] = Holder(learnt.device, ArrowReader(mat.arrows), True)
            self._learner = None
            self._remember(sides[0], mat)

    def _remember(self, side: int, mat: Mat) -> None:
        self._mats[side] = mat
        try:
            write_mats(self._path, self._mats)
        except OSError as error:
            self.is_unsaved = True
            log.warning(
                f"Cannot write {self._path}: {error.strerror}. Player {side}'s mat will be "
                "forgotten when the bridge stops; --mats-file names another place."
            )
        else:
            log.info(f"Player {side} is set up, in {self._path}.")

    def _free_sides(self) -> list[int]:
        """Lists the sides with no device, those that wait for no mat of their own first."""
        free = [side for side in SIDES if side not in self._holders]
        if self._is_setting_up:
            return [side for side in free if side not in self._mats]
        return sorted(free, key=lambda side: side in self._mats)

    def _has_mat(self, side: int) -> bool:
        return side in self._holders and self._holders[side].is_mat

    def _unheld(self, readings: list[Reading]) -> list[Reading]:
        held = {holder.device for holder in self._holders.values()}
        return [reading for reading in readings if reading.device not in held]


def _twin_of(reading: Reading, readings: list[Reading]) -> int:
    return [each.device for each in readings if each.model == reading.model].index(reading.device)
