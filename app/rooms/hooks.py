"""What rooms add to a play: its code, the score that counts, and a seal until the bell."""

from typing_extensions import TypedDict

from app.core.site import current_site, now_ms
from app.db import db
from app.models import Play, Player, Room
from app.models.rooms import GRACE_MS
from app.models.types import from_json, to_json
from app.plays.change import DISQUALIFYING
from app.plays.hooks import PlayHooks
from app.rooms.codes import find_room
from app.rules.contract import Outcome


class RoomFields(TypedDict):
    """`room_score` is what the room counts of a play that has since turned to practice."""

    room: str | None
    room_score: int | None


class RoomHooks(PlayHooks):
    fields_type = RoomFields

    def fields(self, play: Play, player: Player | None) -> RoomFields:
        counted = None
        if (
            play.room_code is not None
            and play.is_solo
            and play.rules.outcome(play.state, 1).unranked
        ):
            counted = from_json(play.contest_score)[0] if play.contest_score else 0
        return {"room": play.room_code, "room_score": counted}

    def is_sealed(self, play: Play) -> bool:
        """Says whether the play's round still takes moves."""
        if play.closes_ms is None or play.room_code is None:
            return False
        # A finished play does not learn of a new bell, but none can close the round this soon.
        knows_bell = play.status == "playing" or now_ms() <= play.updated_ms + GRACE_MS
        if knows_bell and now_ms() <= play.closes_ms:
            return True
        room = db.session.get(Room, play.room_code)
        if room is None or room.starts_ms is None or play.created_ms < room.starts_ms:
            return False
        return not room.is_final_at(now_ms())

    def before_closing(self, play: Play) -> None:
        """Has the room give back an outage's time first."""
        if play.room_code is not None and play.updated_ms < current_site.up_since_ms:
            find_room(play.room_code)

    def after_entry(self, play: Play, before: Outcome, after: Outcome, at_ms: int) -> None:
        """Keeps the score as it changes, whether or not a leaderboard would have it yet."""
        if play.room_code is None or not play.is_solo:
            return
        if after.unranked in DISQUALIFYING:
            play.contest_score = None
        elif after.score != before.score and not after.unranked:
            play.contest_score = to_json([after.score, *after.ties, at_ms]) if after.score else None
