"""A goal that a game sets its players."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Goal:
    """A ranked score to reach. A game lists its goals from the easiest to the hardest."""

    title: str
    score: int
    modes: tuple[str, ...] = ()
    """The modes in which it can be met. By default, any."""
    variant: Mapping[str, str] = field(default_factory=dict)
    """What a variant must have, such as `{"level": "hard"}`."""
