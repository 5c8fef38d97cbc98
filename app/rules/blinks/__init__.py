"""Simon Blinks: two players repeat one sequence on a wall of 3 × 8 lamps."""

from app.rules.blinks.lamps import Frame, frames
from app.rules.blinks.rules import Blinks
from app.rules.blinks.state import Match
from app.rules.blinks.timing import rematch_at

__all__ = ["Blinks", "Frame", "Match", "frames", "rematch_at"]
