"""The limits that the whole site shares. Each is set above what real players reach."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rate:
    what: str
    """Completes "Too many …", and tells one rate's counts from another's."""
    most: int
    seconds: int


BODY_BYTES = 64 * 1024
JSON_DEPTH = 8
MOVES_A_REQUEST = 100
MOVES_A_PLAY = 20_000
PLAYS_A_GUEST = 2_000
PAGE_SIZE = 25
LARGEST_PAGE_SIZE = 100
LAST_PAGE = 100_000

STREAMS_A_WORKER = 1_000
STREAMS_AN_ADDRESS = 200

MOVE_REQUESTS_BY_PLAYER = Rate("moves", 6_000, 60)
PLAYS_BY_PLAYER = Rate("new games", 300, 60)
PLAYS_BY_ADDRESS = Rate("new games from this address", 1_500, 60)
REPLAYS_BY_ADDRESS = Rate("replays from this address", 300, 60)
EXPORTS_BY_PLAYER = Rate("exports", 10, 600)
SIGN_UPS_BY_ADDRESS = Rate("sign-ups from this address", 200, 3_600)
FAILED_LOG_INS_BY_NAME = Rate("wrong passwords for this name", 10, 300)
FAILED_RECOVERIES_BY_NAME = Rate("wrong recovery codes for this name", 10, 300)
FAILED_LOG_INS_BY_ADDRESS = Rate("failed log-ins from this address", 100, 300)

PICTURES_AN_OWNER = 20
PICTURES_ON_SITE = 10_000
PICTURES_BY_PLAYER = Rate("pictures", 60, 3_600)
PICTURES_BY_ADDRESS = Rate("pictures from this address", 300, 3_600)

VISITORS_A_WALL = 100
