import math
from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool | None = None


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]
