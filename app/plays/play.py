"""A stored play."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, select

from app.accounts.sessions import Player
from app.catalogue import GAMES
from app.core.problems import Problem
from app.core.site import Site
from app.db.prepared import Prepared
from app.plays.tables import plays
from app.rules.contract import Moment, Rules, Status

encode = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(slots=True)
class Play:
    id: str
    game: str
    mode: str
    secret: str
    """The key to the dice, in hex. It never leaves the server."""
    state: Any
    created_ms: int
    updated_ms: int
    status: Status = "playing"
    score: int = 0
    unranked: str | None = None
    revision: int = 0
    """Rises with every change. A write names the one that it read, so two cannot both win."""
    logged: int = 0
    turn1: int = 0
    turn2: int = 0
    owner_id: int | None = None
    """Who asked for the deal. Only a seat makes somebody a player."""
    seat1_id: int | None = None
    seat2_id: int | None = None
    house_seat: int | None = None
    invite: str | None = None
    next_play_id: str | None = None
    wall_id: int | None = None
    """Set only while the wall shows this play."""
    picture_id: str | None = None
    daily: str | None = None
    """The day whose deal this is, be it the ranked attempt or not."""
    rival_id: str | None = None

    @property
    def rules(self) -> Rules[Any]:
        return GAMES[self.game].rules

    @property
    def seats(self) -> range:
        return range(1, self.rules.seats + 1)

    @property
    def turn(self) -> int:
        return self.turn1 + self.turn2

    def turn_of(self, seat: int) -> int:
        return self.turn1 if seat == 1 else self.turn2

    def holder(self, seat: int) -> int | None:
        return self.seat1_id if seat == 1 else self.seat2_id

    @property
    def holders(self) -> list[int | None]:
        return [self.holder(seat) for seat in self.seats]

    def seats_of(self, player: Player | None) -> list[int]:
        return [seat for seat in self.seats if player and self.holder(seat) == player.id]

    def score_of(self, player_id: int | None) -> int:
        """In a duel, the better of that player's seats."""
        held = [seat for seat in self.seats if player_id and self.holder(seat) == player_id]
        if len(held) == self.rules.seats:
            return self.score
        return max((self.rules.outcome(self.state, seat).score for seat in held), default=0)

    def moment(self, elapsed_ms: int, seat: int = 1) -> Moment:
        return Moment(elapsed_ms, bytes.fromhex(self.secret), seat)

    def elapsed_ms(self, now_ms: int) -> int:
        """Never less than at the last change, even if the clock was set back."""
        return max(now_ms, self.updated_ms) - self.created_ms

    def deadline_ms(self) -> int | None:
        """When the server must next act, by its own clock."""
        due = self.rules.deadline(self.state) if self.status == "playing" else None
        return None if due is None else self.created_ms + due


FIELDS = [field.name for field in fields(Play)]
SELECT_PLAYS = select(*(plays.c[name] for name in FIELDS))
BY_ID = Prepared(SELECT_PLAYS.where(plays.c.id == bindparam("id")))
BY_WALL = Prepared(SELECT_PLAYS.where(plays.c.wall_id == bindparam("id")))


def no_such_play() -> Problem:
    return Problem(404, "no_such_play", "There is no such play, or it is somebody else's.")


def find(site: Site, play_id: str) -> Play | None:
    rows = site.db.fetch(BY_ID, {"id": play_id})
    return from_row(rows[0]) if rows else None


def on_wall(site: Site, wall_id: int) -> Play | None:
    rows = site.db.fetch(BY_WALL, {"id": wall_id})
    return from_row(rows[0]) if rows else None


def find_all(site: Site, query: Select[*tuple[Any, ...]]) -> list[Play]:
    """`query` narrows `SELECT_PLAYS`."""
    return [from_row(row) for row in site.db.all(query)]


def find_first(site: Site, *conditions: ColumnElement[bool]) -> Play | None:
    return next(iter(find_all(site, SELECT_PLAYS.where(*conditions).limit(1))), None)


def load(site: Site, play_id: str) -> Play:
    if play := find(site, play_id):
        return play
    raise no_such_play()


def load_own(site: Site, play_id: str, player: Player | None) -> Play:
    play = load(site, play_id)
    if not play.seats_of(player):
        raise no_such_play()
    return play


def held_by(player_id: int) -> ColumnElement[bool]:
    return (plays.c.seat1_id == player_id) | (plays.c.seat2_id == player_id)


def newest_of(player_id: int) -> Select[*tuple[Any, ...]]:
    return SELECT_PLAYS.where(held_by(player_id)).order_by(plays.c.created_ms.desc(), plays.c.id)


def from_row(row: Sequence[Any]) -> Play:
    play = Play(*row)
    play.state = json.loads(play.state)
    return play
