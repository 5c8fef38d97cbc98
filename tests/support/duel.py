"""A Simon Blinks match on its rules alone, with the referee's part played here."""

import copy

from app.games.blinks.lamps import frames, wall_frames
from app.games.blinks.rules import Blinks
from app.rules.contract import Event
from tests.support.table import Table


def other_than(direction):
    return "up" if direction != "up" else "down"


class Duel(Table):
    def __init__(self, seed=0):
        super().__init__(Blinks(), seed=seed)
        self.lamps = frames(self.state)
        """Every frame so far and still to come, as a wall would play them."""

    def _follow(self):
        coming = wall_frames(self.state, 0)
        self.lamps = [frame for frame in self.lamps if frame["at_ms"] < coming[0]["at_ms"]] + coming

    def happen(self, kind, seat=0):
        before = copy.deepcopy(self.state)
        after = self.rules.happen(self.state, Event(kind, seat), self.moment())
        assert self.state == before
        self.state = after
        self._follow()

    def wait(self, duration_ms):
        until = self.elapsed_ms + duration_ms
        while (due := self.rules.deadline(self.state)) is not None and due <= until:
            self.elapsed_ms = due
            self.happen("deadline")
            assert (self.rules.deadline(self.state) or due + 1) > due
        self.elapsed_ms = until

    def wait_for_blink(self):
        self.wait(self.view["opens_in_ms"])

    def step(self, seat, direction, after_ms=500):
        self.wait(after_ms)
        self.move({"step": direction}, after_ms=0, seat=seat)
        self._follow()

    def answer(self, seat, after_ms=500):
        self.wait_for_blink()
        for direction in self.view["sequence"][self.view["positions"][seat - 1] :]:
            self.step(seat, direction, after_ms)

    def slip(self, seat):
        self.wait_for_blink()
        self.step(seat, other_than(self.view["sequence"][self.view["positions"][seat - 1]]))

    @property
    def showing(self):
        """The bytes on the wall now."""
        return bytes(self.view["frames"][0]["rows"]).hex(" ").upper()
