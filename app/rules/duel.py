"""What a game for two adds. `happen`, in `timed.py`, tells it who sat down and who left."""

from typing import ClassVar

from app.rules.solo import SoloRules, State


class DuelRules(SoloRules[State]):
    """`seats = 2` makes a duel. By default its outcomes say who has won."""

    seats: ClassVar[int] = 1

    def winner(self, state: State) -> int | None:
        """Returns the seat that has won, or None for a draw or an unfinished match."""
        seats = range(1, self.seats + 1)
        return next((seat for seat in seats if self.outcome(state, seat).status == "won"), None)

    def has_begun(self, state: State) -> bool:
        """Says whether a match with no move has still gone too far for a newcomer to take over."""
        return False

    def is_beaten(self, state: State, seat: int) -> bool:
        """Says whether a seat can no longer win, so that leaving it forfeits the match."""
        return False

    def is_behind(self, state: State, seat: int) -> bool:
        """Says whether a seat is losing, so that at a wall leaving it forfeits the match."""
        return self.is_beaten(state, seat)

    def is_played_out(self, state: State) -> bool:
        """Says whether the match reached a result, as opposed to being abandoned."""
        return self.outcome(state, 1).status != "playing"

    def is_idle(self, state: State, seat: int) -> bool:
        """Says whether a seat's player has stopped playing, so that a wall may replace them."""
        return True

    def rematch_at(self, state: State) -> int | None:
        """Returns when a finished match is followed by the next, or None to wait to be asked."""
        return None
