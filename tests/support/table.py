"""A game played on its rules alone, with no server."""

import copy
import json

from app.rules.contract import Moment


class Table:
    def __init__(self, rules, mode=None, seed=0):
        self.rules = rules
        self.mode = mode or rules.modes[0]
        self.key = seed.to_bytes(32)
        self.elapsed_ms = 0
        self.state = rules.deal(self.mode, self.moment())

    def moment(self, seat=1):
        return Moment(self.elapsed_ms, self.key, seat)

    def move(self, move, after_ms=1000, seat=1):
        """Also checks what holds for every game: a state is JSON, and is never changed in place."""
        self.elapsed_ms += after_ms
        before = copy.deepcopy(self.state)
        after = self.rules.apply(self.state, self.rules.parse(move), self.moment(seat))
        assert self.state == before
        assert json.loads(json.dumps(after)) == after
        self.state = after

    @property
    def view(self):
        return self.rules.view(self.state, self.moment())

    @property
    def outcome(self):
        return self.rules.outcome(self.state, 1)

    @property
    def play(self):
        """The fields of a play that a page's `predict` reads."""
        status, score = self.outcome.status, self.outcome.score
        return {"mode": self.mode, "status": status, "score": score, "view": self.view}
