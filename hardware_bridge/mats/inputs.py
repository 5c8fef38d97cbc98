"""A joystick's state, and the inputs that a mat's arrow can be."""

from dataclasses import dataclass

DIRECTIONS = ("up", "left", "down", "right")
HALF_WAY = 0.5


@dataclass(frozen=True)
class Reading:
    """One device at one moment."""

    device: int
    """A number that is new each time that a device is plugged in."""
    model: str
    name: str
    buttons: tuple[bool, ...]
    hats: tuple[int, ...]
    """A bit for each of a hat's four directions, and so two bits for a diagonal."""
    axes: tuple[float, ...]
    """From -1 to 1."""
    d_pad: frozenset[str] | None = None
    """The directions that are pressed, if it is a standard gamepad."""
    named_buttons: frozenset[str] = frozenset()
    """Its other buttons that are pressed, as the site names them."""
    stick: tuple[float, float] = (0, 0)
    """Its left stick, to the right and down."""


@dataclass(frozen=True)
class Button:
    button: int

    def is_active(self, reading: Reading) -> bool:
        return self.button < len(reading.buttons) and reading.buttons[self.button]


@dataclass(frozen=True)
class Hat:
    hat: int
    bit: int

    def is_active(self, reading: Reading) -> bool:
        return self.hat < len(reading.hats) and bool(reading.hats[self.hat] & self.bit)


@dataclass(frozen=True)
class Axis:
    axis: int
    value: float
    rest: float

    def position(self, reading: Reading) -> float:
        return reading.axes[self.axis] if self.axis < len(reading.axes) else self.rest

    def is_active(self, reading: Reading) -> bool:
        return abs(self.position(reading) - self.value) < abs(self.value - self.rest) / 2


@dataclass(frozen=True)
class DPad:
    direction: str

    def is_active(self, reading: Reading) -> bool:
        return self.direction in (reading.d_pad or ())


Input = Button | Hat | Axis | DPad
Arrows = dict[str, Input]

STANDARD_PAD: Arrows = {direction: DPad(direction) for direction in DIRECTIONS}


def released_inputs(before: Reading, after: Reading) -> list[Input]:
    """Lists the inputs that came to rest between two readings.

    Some mats report an arrow both as a button and on an axis. Only the button is listed then, since
    an axis cannot show two opposite arrows at once.
    """
    buttons: list[Input] = [
        Button(at) for at, was in enumerate(before.buttons) if was and not after.buttons[at]
    ]
    hats: list[Input] = [
        Hat(at, bit)
        for at, was in enumerate(before.hats)
        for bit in (1, 2, 4, 8)
        if was & bit and not after.hats[at]
    ]
    axes: list[Input] = [
        Axis(at, was, after.axes[at])
        for at, was in enumerate(before.axes)
        if abs(was) > HALF_WAY > abs(after.axes[at])
    ]
    return buttons or hats or axes
