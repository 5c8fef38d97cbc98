"""The pace of a match, in milliseconds."""

from app.games.blinks.state import Match, Player
from app.rules.pulses import MIN_LIT_MS

LIT_MS = MIN_LIT_MS
GAP_MS = 180
GET_READY_MS = 2000
BETWEEN_ROUNDS_MS = 1500
BEFORE_BLINK_MS = 220
STEP_LIMIT_MS = 8000
IDLE_LIMIT_MS = 5 * 60_000
HOUSE_OFFER_MS = 15_000

CHEER_DELAY_MS = 900
CHEER_BEAT_MS = 400
CHEER_BEATS = 12
CHEER_ENDS_MS = CHEER_DELAY_MS + CHEER_BEATS * CHEER_BEAT_MS
SWEEP_STEP_MS = 150
SWEEP_LIT_MS = 900
REMATCH_MS = 8000


def beat_ms(length: int) -> int:
    """Returns the time from one shown step to the next. Long sequences are shown faster."""
    if length <= 5:
        return LIT_MS + GAP_MS + 140
    return LIT_MS + GAP_MS + (70 if length <= 9 else 0)


def showing_ms(length: int) -> int:
    """Returns the time from the first shown step to the blink."""
    return length * beat_ms(length) + BEFORE_BLINK_MS


def limit_at(player: Player) -> int:
    """Returns when the player's time for the next step runs out."""
    return player["idle_since_ms"] + STEP_LIMIT_MS


def acts_at(player: Player) -> int:
    """Returns when the house takes this player's next step, or else when their time is up."""
    return player["idle_since_ms"] + (player["house_pause_ms"] or STEP_LIMIT_MS)


def next_deadline(match: Match) -> int | None:
    if match["phase"] == "over":
        return None
    if match["phase"] == "waiting":
        return match["phase_since_ms"] + IDLE_LIMIT_MS
    return min(acts_at(player) for player in match["players"] if player["standing"] == "going")


def rematch_at(match: Match) -> int | None:
    """Returns when the next match should start by itself, or None if it should not."""
    if match["ending"] == "lives" and match["stepped"]:
        return match["phase_since_ms"] + REMATCH_MS
    return None
