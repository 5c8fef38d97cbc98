"""Turns a standard gamepad's readings into presses. The pages' `standard-pad.js` does the same."""

from hardware_bridge.mats.arrows import ArrowReader
from hardware_bridge.mats.inputs import DIRECTIONS, STANDARD_PAD, Reading

# The gap between these keeps a trembling thumb from counting twice.
STICK_PUSHED = 0.6
STICK_LET_GO = 0.35


class GamepadReader:
    def __init__(self) -> None:
        self._cross = ArrowReader(STANDARD_PAD)
        self._stick: str | None = None
        self._was_centred = False
        """An axis that has never rested in the middle is no stick."""
        self._buttons: frozenset[str] = frozenset()

    def steps(self, reading: Reading) -> list[str]:
        """Returns the directions and the buttons that have been pressed since the last poll."""
        presses = self._cross.steps(reading)
        before, self._stick = self._stick, self._read_stick(*reading.stick)
        # Some pads report their cross as a stick too.
        if self._stick and self._stick != before and self._stick not in (reading.d_pad or ()):
            presses.append(self._stick)
        presses += sorted(reading.named_buttons - self._buttons)
        self._buttons = reading.named_buttons
        return presses

    def _read_stick(self, x: float, y: float) -> str | None:
        pushes = dict(zip(DIRECTIONS, (-y, -x, y, x), strict=True))
        if self._stick and pushes[self._stick] > STICK_LET_GO:
            return self._stick
        strongest = max(pushes, key=pushes.__getitem__)
        self._was_centred |= pushes[strongest] < STICK_LET_GO
        return strongest if self._was_centred and pushes[strongest] >= STICK_PUSHED else None
