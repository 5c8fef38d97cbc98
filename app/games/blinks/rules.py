"""Simon Blinks' side of the rules contract."""

from collections.abc import Sequence

from app.games.blinks import lamps, timing, transitions
from app.games.blinks.scene import match_scene
from app.games.blinks.state import (
    FIRST_LENGTH,
    LIVES,
    Direction,
    Match,
    Occupant,
    editable_copy,
    new_player,
)
from app.games.blinks.view import BlinksView, WallView, view, wall_view
from app.rules.contract import (
    Event,
    Forbidden,
    Frame,
    LogEntry,
    Message,
    Moment,
    Move,
    Outcome,
    Past,
    Rules,
    Scene,
)

OCCUPANT_AFTER: dict[str, Occupant] = {"seat": "person", "unseat": "free", "house": "house"}


class Step(Move):
    """A step on one of the four arrows."""

    step: Direction


class Blinks(Rules[Match]):
    modes = ("duel",)
    moves = (Step,)
    view_type = BlinksView
    seats = 2
    has_lamps = True

    def deal(self, mode: str, moment: Moment) -> Match:
        match: Match = {
            "phase": "playing",
            "players": [new_player(), new_player()],
            "sequence": [],
            "attempt": 0,
            "last_tries": None,
            "changed_ms": moment.elapsed_ms,
            "phase_since_ms": 0,
            "shows_at_ms": 0,
            "opens_at_ms": 0,
            "stepped": False,
            "ending": None,
            "winner": None,
        }
        for _ in range(FIRST_LENGTH):
            transitions.extend_sequence(match, moment)
        transitions.start_showing(match, timing.GET_READY_MS, moment)
        return match

    def apply(self, state: Match, move: Move, moment: Moment) -> Match:
        assert isinstance(move, Step)
        _check_may_step(state, moment)
        match = editable_copy(state, moment.elapsed_ms)
        player = match["players"][moment.seat - 1]
        player["turns"] += 1
        match["stepped"] = True
        transitions.take_step(match, player, move.step, moment)
        transitions.close_round(match, moment)
        return match

    def view(self, state: Match, moment: Moment) -> BlinksView:
        return view(state, moment.elapsed_ms)

    def outcome(self, state: Match, seat: int) -> Outcome:
        player = state["players"][seat - 1]
        return Outcome(
            status="over" if state["phase"] == "over" else "playing",
            score=player["completed"],
            recorded=player["completed"] > 0 and player["occupant"] == "person",
        )

    def without_spoilers(self, state: Match) -> Match:
        completed = max(player["completed"] for player in state["players"])
        return {**state, "sequence": state["sequence"][:completed], "phase": "waiting"}

    def deadline(self, state: Match) -> int | None:
        return timing.next_deadline(state)

    def happen(self, state: Match, event: Event, moment: Moment) -> Match:
        due_ms = timing.next_deadline(state)
        if due_ms is None:
            return state
        # A deadline acts at its own time, however late it is noticed, so that a match takes the
        # same course whether or not anybody is watching.
        match = editable_copy(state, due_ms if event.kind == "deadline" else moment.elapsed_ms)
        if event.kind == "deadline":
            transitions.apply_deadline(match, moment)
        elif event.kind == "resume":
            transitions.resume(match, moment)
        elif event.kind == "forfeit":
            transitions.forfeit(match, event.seat)
        elif event.kind == "leave":
            transitions.end(match, "left")
        else:
            player = match["players"][event.seat - 1]
            transitions.change_seat(match, player, OCCUPANT_AFTER[event.kind], moment)
        return match

    def restarts_after_outage(self, state: Match) -> bool:
        return state["phase"] == "playing"

    def attempt(self, state: Match) -> int:
        return state["attempt"]

    def winner(self, state: Match) -> int | None:
        return state["winner"]

    def has_begun(self, state: Match) -> bool:
        return any(player["lives"] < LIVES for player in state["players"])

    def is_beaten(self, state: Match, seat: int) -> bool:
        return state["players"][seat - 1]["lives"] == 0

    def is_behind(self, state: Match, seat: int) -> bool:
        lives = [player["lives"] for player in state["players"]]
        return lives[seat - 1] < max(lives)

    def is_played_out(self, state: Match) -> bool:
        return state["ending"] == "lives"

    def is_idle(self, state: Match, seat: int) -> bool:
        last_tries = state["last_tries"]
        return state["phase"] == "waiting" or (bool(last_tries and last_tries[seat - 1] == "late"))

    def rematch_at(self, state: Match) -> int | None:
        return timing.rematch_at(state)

    def lamp_frames(self, state: Match, moment: Moment, recent: Sequence[LogEntry]) -> list[Frame]:
        return lamps.wall_frames(state, moment.elapsed_ms)

    def lamp_colours(self, state: Match) -> Sequence[str]:
        return lamps.colours(state)

    def scene(self, state: Match, moment: Moment, past: Past[Match]) -> Scene:
        return match_scene(state, moment.elapsed_ms)

    def wall_view(self, state: Match) -> WallView:
        return wall_view(state)


def _check_may_step(match: Match, moment: Moment) -> None:
    player = match["players"][moment.seat - 1]
    if match["phase"] == "waiting":
        raise Forbidden("seat_free", Message("The match is waiting for a second player."))
    if player["occupant"] == "house":
        raise Forbidden("house_seat", Message("The house is playing this seat."))
    if moment.elapsed_ms < match["opens_at_ms"]:
        raise Forbidden("too_early", Message("Steps count from the blink. This one cost nothing."))
    if player["standing"] != "going":
        raise Forbidden("try_over", Message("This player is through. Wait for the next showing."))
