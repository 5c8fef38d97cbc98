"""What duels add to a play's document: its invite and its rematch."""

from typing_extensions import TypedDict

from app.duels.matches import may_invite
from app.models import Play, Player
from app.plays.hooks import PlayHooks


class DuelFields(TypedDict):
    invite: str | None
    next_play: str | None


class DuelHooks(PlayHooks):
    fields_type = DuelFields

    def fields(self, play: Play, player: Player | None) -> DuelFields:
        invite = play.invite if may_invite(play, player) else None
        return {"invite": invite, "next_play": play.next_play_id}
