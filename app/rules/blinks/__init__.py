"""Simon Blinks: two players repeat one sequence on a wall of 3 × 8 lamps."""

from app.rules.blinks.lamps import frames
from app.rules.blinks.rules import Blinks

__all__ = ["Blinks", "frames"]
