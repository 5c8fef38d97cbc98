"""How a match changes: showings, steps, lost lives and seats.

Each function changes the `editable_copy` that it is given, at that copy's `changed_ms`.
"""

from app.games.blinks import house, timing
from app.games.blinks.state import (
    DIRECTIONS,
    Direction,
    Ending,
    Match,
    Occupant,
    Phase,
    Player,
    Try,
)
from app.rules.contract import Moment


def extend_sequence(match: Match, moment: Moment) -> None:
    # A step is drawn when its round begins, so no state holds one of a later round.
    step = moment.draws(f"step {len(match['sequence'])}").choice(DIRECTIONS)
    match["sequence"] = [*match["sequence"], step]


def start_showing(match: Match, delay_ms: int, moment: Moment) -> None:
    """Starts a showing, and a fresh try for everyone who has a life."""
    now_ms = match["changed_ms"]
    _enter(match, "playing")
    match["attempt"] += 1
    match["last_tries"] = None
    match["shows_at_ms"] = now_ms + delay_ms
    match["opens_at_ms"] = now_ms + delay_ms + timing.showing_ms(len(match["sequence"]))
    for player in match["players"]:
        player["position"] = 0
        player["standing"] = "going" if player["lives"] else "out"
        _start_clock(match, player, match["opens_at_ms"], moment)


def take_step(match: Match, player: Player, direction: Direction, moment: Moment) -> None:
    now_ms = match["changed_ms"]
    # The blink would hide a step that is taken during it.
    visible_from = max(now_ms, match["opens_at_ms"] + timing.LIT_MS)
    player["lit_until_ms"][direction] = visible_from + timing.LIT_MS
    if direction != match["sequence"][player["position"]]:
        _lose_life(player, "wrong")
        return
    player["position"] += 1
    if player["position"] < len(match["sequence"]):
        _start_clock(match, player, now_ms, moment)
    else:
        player["standing"] = "right"
        player["completed"] = player["position"]


def apply_deadline(match: Match, moment: Moment) -> None:
    if match["phase"] == "waiting":
        end(match, "idle")
        return
    for player in match["players"]:
        if player["standing"] != "going" or timing.acts_at(player) > match["changed_ms"]:
            continue
        if player["house_pause_ms"] is None:
            _lose_life(player, "late")
        else:
            take_step(match, player, house.step(match, player["position"], moment), moment)
    close_round(match, moment)


def close_round(match: Match, moment: Moment) -> None:
    """Ends the match or starts the next showing, once both players have answered."""
    tries = [player["standing"] for player in match["players"]]
    if "going" in tries:
        return
    alive = [seat for seat, player in enumerate(match["players"], 1) if player["lives"]]
    if len(alive) < len(match["players"]):
        match["winner"] = alive[0] if alive else None
        end(match, "lives")
        return
    if tries == ["right", "right"]:
        extend_sequence(match, moment)
    start_showing(match, timing.BETWEEN_ROUNDS_MS, moment)
    match["last_tries"] = tries


def resume(match: Match, moment: Moment) -> None:
    """Shows the round again after an outage, or ends a match that has long been idle."""
    touched_ms = max(player["idle_since_ms"] for player in match["players"])
    if match["phase"] == "waiting" or match["changed_ms"] - touched_ms >= timing.IDLE_LIMIT_MS:
        end(match, "idle")
    else:
        start_showing(match, timing.GET_READY_MS, moment)


def change_seat(match: Match, player: Player, occupant: Occupant, moment: Moment) -> None:
    """Gives a seat a new occupant, who takes over its lives but starts with no score."""
    player["occupant"] = occupant
    player["completed"] = 0
    if match["phase"] == "playing":
        if match["changed_ms"] < match["shows_at_ms"]:
            match["attempt"] -= 1  # That showing never began.
        _enter(match, "waiting")
    if all(each["occupant"] != "free" for each in match["players"]):
        start_showing(match, timing.GET_READY_MS, moment)


def forfeit(match: Match, seat: int) -> None:
    """Ends the match in favour of the other seat."""
    match["winner"] = 3 - seat
    end(match, "lives")


def end(match: Match, ending: Ending) -> None:
    _enter(match, "over")
    match["ending"] = ending


def _enter(match: Match, phase: Phase) -> None:
    match["phase"] = phase
    match["phase_since_ms"] = match["changed_ms"]


def _start_clock(match: Match, player: Player, at_ms: int, moment: Moment) -> None:
    player["idle_since_ms"] = at_ms
    is_house = player["occupant"] == "house"
    player["house_pause_ms"] = (
        house.pause_ms(match, player["position"], moment) if is_house else None
    )


def _lose_life(player: Player, reason: Try) -> None:
    player["standing"] = reason
    player["lives"] -= 1
