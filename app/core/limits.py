"""The limits that the whole site shares. Each is set above what real players reach."""

from dataclasses import dataclass

from app.rules.messages import Message


@dataclass(frozen=True, eq=False)
class Cap:
    """A limit on a number, such as how many there may be at once."""

    count: int


@dataclass(frozen=True, eq=False)
class Rate:
    """A limit of `count` in `seconds`."""

    refusal: str
    """What is said past the limit. It also tells one rate's counts from another's."""
    count: int
    seconds: int


MAX_BODY_BYTES = 64 * 1024
MAX_BODY_WAIT_SECONDS = 10
MIN_BODY_BYTES_PER_SECOND = 4_000
MAX_JSON_DEPTH = 8
MAX_MOVES_PER_REQUEST = 100
MAX_MOVES_PER_PLAY = 20_000
MAX_PLAYS_PER_GUEST = Cap(2_000)
MAX_UNPLAYED_PRACTICE_PER_GAME = Cap(50)
MAX_IDEMPOTENCY_KEY_LENGTH = 255
MAX_ACCOUNTS_DELETED_AT_ONCE = 200
MAX_INVITATIONS = 100
MAX_USES_PER_INVITATION = 1_000
DEFAULT_PAGE_SIZE = 25
MAX_PAGE_SIZE = 100
MAX_PAGE_NUMBER = 100_000

MAX_STREAMS_PER_WORKER = Cap(2_000)
MAX_STREAMS_PER_ADDRESS = Cap(1_200)
SPARE_STREAMS_PER_HOST = 3
SPARE_STREAMS_PER_WORKER = 100

MOVE_REQUESTS_PER_PLAYER = Rate(Message("Too many moves."), 6_000, 60)
PLAYS_PER_PLAYER = Rate(Message("Too many new games."), 300, 60)
PLAYS_PER_ADDRESS = Rate(Message("Too many new games from this address."), 1_500, 60)
OFFLINE_DEALS_PER_ADDRESS = Rate(
    Message("Too many requests for offline games from this address."), 6_000, 60
)
REPLAYS_PER_ADDRESS = Rate(Message("Too many replays from this address."), 300, 60)
EXPORTS_PER_PLAYER = Rate(Message("Too many exports."), 10, 600)
LEADERBOARD_FILES_PER_ADDRESS = Rate(
    Message("Too many leaderboard downloads from this address."), 300, 60
)
MAX_ROWS_PER_LEADERBOARD_FILE = Cap(10_000)
WORKBOOKS_PER_ADDRESS = Rate(Message("Too many workbooks from this address."), 40, 60)
FORKS_PER_PLAYER = Rate(Message("Too many practice games from the middle of another."), 60, 60)
SIGN_UPS_PER_ADDRESS = Rate(Message("Too many sign-ups from this address."), 1_000, 3_600)
INVITATION_DAYS = Cap(14)
MAX_WAITING_PASSWORDS = Cap(400)
FAILED_LOG_INS_PER_NAME = Rate(Message("Too many wrong passwords for this name."), 10, 300)
FAILED_RECOVERIES_PER_NAME = Rate(Message("Too many wrong recovery codes for this name."), 10, 300)
FAILED_LOG_INS_PER_ADDRESS = Rate(Message("Too many failed log-ins from this address."), 100, 300)

MAX_PICTURES_PER_OWNER = Cap(20)
MAX_PICTURES_PER_SITE = Cap(10_000)
PICTURES_PER_PLAYER = Rate(Message("Too many pictures."), 60, 3_600)
PICTURES_PER_ADDRESS = Rate(Message("Too many pictures from this address."), 300, 3_600)

MAX_SONGS_PER_OWNER = Cap(50)
MAX_SONGS_PER_SITE = Cap(5_000)
SONG_FILES_PER_ADDRESS = Rate(
    Message("Too many songs saved or downloaded from this address."), 600, 600
)

MAX_VISITORS_PER_WALL = Cap(100)

MIN_ROOM_SECONDS = Cap(10)
MAX_ROOM_SECONDS = Cap(7 * 86_400)
MAX_ROUNDS_PER_ROOM = Cap(20)
MAX_ROUNDS_PER_KEPT_ROOM = Cap(200)
MAX_ROUNDS_LINED_UP = 20
MAX_ROOM_TITLE_LENGTH = 60
ROOM_LIFETIME_DAYS = Cap(14)
KEPT_ROOM_LIFETIME_DAYS = Cap(365)
MAX_MEMBERS_PER_ROOM = Cap(500)
MAX_NICKNAMES_PER_LIST = 500
MAX_REMOVED_NAMES_PER_ROOM = Cap(1_000)
MAX_ROOMS_PER_HOST = Cap(50)
MAX_ROOMS_PER_SITE = Cap(10_000)
MAX_ATTEMPTS_PER_WORKBOOK = Cap(100_000)
REPORTS_PER_HOST = Rate(Message("Too many reports."), 120, 60)
MAX_KNOCKOUT_PLAYERS = 64
MAX_KNOCKOUT_SECONDS = 86_400
MAX_DRAWS_PER_MATCH = 5
KNOCKOUT_WAIT_SECONDS = Cap(60)
ROOMS_PER_ADDRESS = Rate(Message("Too many new rooms from this address."), 400, 3_600)
JOINS_PER_ADDRESS = Rate(Message("Too many tries at joining from this address."), 1_500, 60)
WRONG_CODES_PER_ADDRESS = Rate(Message("Too many wrong room codes from this address."), 1_000, 600)


def adjustable() -> dict[str, Cap | Rate]:
    """Returns the limits that `AFTERGLOW_LIMITS` can change, by name."""
    return {name: each for name, each in globals().items() if isinstance(each, Cap | Rate)}
