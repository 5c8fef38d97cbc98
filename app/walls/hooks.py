"""What walls add to a play: whether one shows it, that wall's topic, and the evening's list."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from app.db import db
from app.models import Play, Player, WallMatch
from app.models.walls import wall_topic
from app.plays.hooks import PlayHooks


class WallFields(TypedDict):
    on_wall: bool


class WallHooks(PlayHooks):
    fields_type = WallFields

    def fields(self, play: Play, player: Player | None) -> WallFields:
        return {"on_wall": play.is_on_wall}

    def topics(self, play: Play) -> Sequence[str]:
        return [wall_topic(play.wall_id)] if play.wall_id else ()

    def after_deal(self, play: Play) -> None:
        """Counts a match for its wall's evening."""
        if play.wall_id is not None and not play.is_solo:
            db.session.add(
                WallMatch(play_id=play.id, wall_id=play.wall_id, dealt_ms=play.created_ms)
            )
