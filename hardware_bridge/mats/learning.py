"""Learns one side's mat, an arrow at a time, by prompts in the log."""

from dataclasses import dataclass

from hardware_bridge.fault_log import log
from hardware_bridge.mats.inputs import DIRECTIONS, Arrows, Hat, Input, Reading, released_inputs

SETTLE_POLLS = 10


@dataclass
class Debounced:
    """A device's last steady state, and the one that may become it."""

    steady: Reading
    latest: object = None
    polls: int = 0

    def update(self, reading: Reading) -> Reading:
        """Returns the state that was steady before this poll."""
        before = self.steady
        state = reading.buttons, reading.hats, [round(value * 4) for value in reading.axes]
        self.latest, self.polls = state, self.polls + 1 if state == self.latest else 0
        if self.polls >= SETTLE_POLLS:
            self.steady = reading
        return before


class Learner:
    def __init__(self, side: int) -> None:
        self.side = side
        self.arrows: Arrows = {}
        self._device: int | None = None
        self._states: dict[int, Debounced] = {}
        self._prompt()

    def update(self, readings: list[Reading]) -> Reading | None:
        """Watches the devices that may be the mat, and returns it once every arrow is known."""
        if self.arrows and all(each.device != self._device for each in readings):
            self.arrows, self._device = {}, None
            self._prompt("That mat is gone. ")
        for reading in readings:
            state = self._states.setdefault(reading.device, Debounced(reading))
            before = state.update(reading)
            released = released_inputs(before, state.steady)
            if released and self._device in (None, reading.device):
                self._learn(before, released)
            if len(self.arrows) == len(DIRECTIONS):
                return reading
        return None

    def _learn(self, pressed: Reading, released: list[Input]) -> None:
        if any(known.is_active(pressed) for known in self.arrows.values()):
            return self._prompt("That arrow is taken. ")
        # An arrow may be wired to two buttons or two axes, but a hat's diagonal is two arrows.
        if len(released) > 1 and isinstance(released[0], Hat):
            return self._prompt("That was two arrows at once. ")
        self._device = pressed.device
        self.arrows[DIRECTIONS[len(self.arrows)]] = released[0]
        if len(self.arrows) < len(DIRECTIONS):
            self._prompt()
        return None

    def _prompt(self, problem: str = "") -> None:
        log.info(
            f"{problem}Player {self.side}: step on {DIRECTIONS[len(self.arrows)]}, and off again."
        )
