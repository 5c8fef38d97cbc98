"""The house opponent, whose memory fails as a person's does.

It has a span of its own for each match, and slips more as the sequence outgrows it. The first
steps are the safest, because they have been rehearsed the most. A slip is mostly a step taken too
early, sometimes the arrow next door, and now and then a blank. It slows down where it is unsure.
"""

from app.games.blinks.state import DIRECTIONS, Direction, Match
from app.rules.contract import Moment
from app.rules.draws import Draws

SPANS = range(6, 11)
PER_MILLE = 1000
CARELESS_PER_MILLE = 8
STRAIN_PER_MILLE = 35
WORST_PER_MILLE = 300


def pause_ms(match: Match, position: int, moment: Moment) -> int | None:
    """Returns how long the house takes over this step, or None if it lets the time run out."""
    draws = _draws("pause", match, position, moment)
    risk = _risk(match, position, moment)
    if draws.below(PER_MILLE * 12) < risk:
        return None
    reaction = 400 if position == 0 else 0
    hesitation = 300 + draws.below(900) if draws.below(PER_MILLE) < 2 * risk else 0
    return 420 + draws.below(220) + reaction + hesitation


def step(match: Match, position: int, moment: Moment) -> Direction:
    draws = _draws("step", match, position, moment)
    right = match["sequence"][position]
    if draws.below(PER_MILLE) >= _risk(match, position, moment):
        return right
    following = match["sequence"][position + 1 : position + 2]
    if following and following[0] != right and draws.below(3):
        return following[0]
    return DIRECTIONS[(DIRECTIONS.index(right) + draws.choice((1, -1))) % len(DIRECTIONS)]


def _risk(match: Match, position: int, moment: Moment) -> int:
    """Returns the chance of a slip at this step, per mille."""
    length = len(match["sequence"])
    strain = max(0, length + 2 - moment.draws("house span").choice(SPANS))
    risk = CARELESS_PER_MILLE + STRAIN_PER_MILLE * strain * (position + 1) // length
    return min(risk, WORST_PER_MILLE)


def _draws(purpose: str, match: Match, position: int, moment: Moment) -> Draws:
    return moment.draws(f"house {purpose} {match['attempt']} {position}")
