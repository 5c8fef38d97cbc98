"""Turns a mat's readings into steps. The pages' `mat-arrows.js` does the same."""

from hardware_bridge.mats.inputs import DIRECTIONS, Arrows, Axis, Hat, Input, Reading

POLL_SECONDS = 0.005
# A contact that opens for fewer polls than this is bouncing, not a foot that was lifted.
DEBOUNCE_POLLS = 8
OPPOSITES = (("up", "down"), ("left", "right"))
ONE_COUNT = 2 / 255
TOLERANCE = ONE_COUNT / 4


class OppositeArrows:
    """Two arrows on one axis or hat, which has no proper way to say that both are down.

    Some mats swing straight to the newer arrow, and back when it is released. Some rest at 127 of
    255, and report 128 for both. The others report rest, which looks just like a lifted foot.
    """

    def __init__(self, pair: tuple[str, str], first: Input) -> None:
        self.pair = set(pair)
        self._axis = first if isinstance(first, Axis) else None
        self._held: set[str] = set()
        self._were_both_down = False
        self._rests_exactly = False
        self._is_analogue = False

    def down(self, active: set[str], reading: Reading) -> set[str]:
        """Returns which of the two are stood on, given which the device reports."""
        if self._shows_both(reading):
            self._were_both_down = True
            return self.pair
        reported = active & self.pair
        if not reported or not self._held or self._were_both_down:
            self._held, self._were_both_down = reported, False
        return self._held | reported

    def _shows_both(self, reading: Reading) -> bool:
        if self._axis is None:
            return False
        position = self._axis.position(reading)
        offset = abs(position - self._axis.rest)
        if offset > 2 * ONE_COUNT:
            # A stick can come to rest anywhere near its middle, which then means nothing.
            self._is_analogue |= abs(position) < 1 - 2 * ONE_COUNT
            return False
        is_one_off = abs(offset - ONE_COUNT) < TOLERANCE
        if is_one_off and self._held and self._rests_exactly and not self._is_analogue:
            return True
        self._rests_exactly = offset < TOLERANCE
        return False


class ArrowReader:
    def __init__(self, arrows: Arrows) -> None:
        self._arrows = arrows
        self._polls_left = dict.fromkeys(DIRECTIONS, 0)
        self._opposites = [
            OppositeArrows((one, other), arrows[one])
            for one, other in OPPOSITES
            if _share_control(arrows[one], arrows[other])
        ]

    def steps(self, reading: Reading) -> list[str]:
        """Returns the arrows that have been stepped on since the last poll."""
        down = {way for way in DIRECTIONS if self._arrows[way].is_active(reading)}
        for opposites in self._opposites:
            down |= opposites.down(down, reading)
        steps = [way for way in DIRECTIONS if way in down and not self._polls_left[way]]
        for way, left in self._polls_left.items():
            self._polls_left[way] = DEBOUNCE_POLLS if way in down else max(left - 1, 0)
        return steps


def _share_control(one: Input, other: Input) -> bool:
    if isinstance(one, Axis) and isinstance(other, Axis):
        return one.axis == other.axis
    return isinstance(one, Hat) and isinstance(other, Hat) and one.hat == other.hat
