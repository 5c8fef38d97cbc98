"""Plays, their logs, and saves."""

from datetime import date, timedelta
from functools import cached_property
from typing import Any, Literal, Self

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    ForeignKey,
    Index,
    Select,
    String,
    case,
    false,
    literal_column,
    or_,
    select,
    text,
    union,
)
from sqlalchemy.orm import Mapped, aliased, mapped_column
from sqlalchemy.sql.schema import ScalarElementColumnDefault as ScalarDefault

from app.catalogue import Game, current_games
from app.db import Model
from app.db.database import current_extension
from app.models.accounts import Player
from app.models.duels import DuelColumns
from app.models.rooms import RoomColumns
from app.models.types import PER_MOVE, JsonText
from app.models.walls import WallColumns
from app.rules.contract import Moment, Rules, Status

PlayKind = Literal["standard", "daily", "practice", "rival", "contest"]
"""What a play was dealt as. `daily` is the one ranked attempt, and `rival` is "Beat this"."""
RANKED_KINDS: tuple[PlayKind, ...] = ("standard", "daily")
ONLOOKER = 0
"""The seat of somebody who looks at a duel without playing in it."""


def play_topic(play_id: str) -> str:
    """Returns the topic on which changes to a play are published."""
    return f"play {play_id}"


class Play(DuelColumns, RoomColumns, WallColumns, Model):
    """One dealt game. Change it through `app.plays.change.Change`, which also keeps its log.

    The columns of duels, rooms and walls share its row, so that a move reads one row. They are
    declared with their features' models, and the referee never looks at them.
    """

    __tablename__ = "plays"
    __table_args__ = (
        Index(None, "owner_id", "idempotency_key", unique=True),
        Index(None, "owner_id", "daily_entry", unique=True),
        Index(None, "created_ms"),
        Index(None, "seat1_id", "created_ms"),
        Index(None, "seat2_id", "created_ms"),
        Index(
            "ix_plays_unfinished",
            "seat1_id",
            "game",
            sqlite_where=text("status = 'playing'"),
            postgresql_where=text("status = 'playing'"),
        ),
    )

    id: Mapped[str] = mapped_column(String(24), primary_key=True)
    game: Mapped[str] = mapped_column(String(32))
    mode: Mapped[str] = mapped_column(String(32))
    variant: Mapped[str] = mapped_column(String(48), default="", server_default="")
    """Empty in a mode that has no variants."""
    rules_version: Mapped[int]
    secret: Mapped[str] = mapped_column(String(64))
    """The key to the play's random numbers, in hex. It never leaves the server."""
    opening: Mapped[Any] = mapped_column(JsonText, nullable=False, deferred=True)
    state: Mapped[Any] = mapped_column(JsonText, nullable=False, info=PER_MOVE)
    kind: Mapped[PlayKind] = mapped_column(
        String(16), default="standard", server_default="standard"
    )
    status: Mapped[Status] = mapped_column(String(8), default="playing")
    score: Mapped[int] = mapped_column(BigInteger, default=0, info=PER_MOVE)
    unranked: Mapped[str | None] = mapped_column(String(32))
    """Why a play of a ranked kind has lost its rank, such as `too_fast`, `late` or `removed`."""
    revision: Mapped[int] = mapped_column(default=0)
    """Rises with every change. A write names the one that it read, so two cannot both win."""
    logged: Mapped[int] = mapped_column(default=0, info=PER_MOVE)
    """How many moves and events the log holds."""
    turn1: Mapped[int] = mapped_column(default=0, info=PER_MOVE)
    turn2: Mapped[int] = mapped_column(default=0, info=PER_MOVE)
    created_ms: Mapped[int] = mapped_column(BigInteger)
    updated_ms: Mapped[int] = mapped_column(BigInteger, info=PER_MOVE)
    owner_id: Mapped[int | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"))
    """Who asked for the deal. They may move only if they also hold a seat."""
    seat1_id: Mapped[int | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"))
    seat2_id: Mapped[int | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"))
    removed_seats: Mapped[int] = mapped_column(default=0, server_default="0")
    """A bit for each seat whose score was removed, and which therefore earns no other."""
    picture_id: Mapped[str | None] = mapped_column(
        ForeignKey("pictures.id", ondelete="SET NULL"), index=True
    )
    built_in_picture: Mapped[str | None] = mapped_column(String(32))
    """The name of the game's own picture that it shows, unless it has a player's."""
    replaced_by: Mapped[str | None] = mapped_column(String(24))
    """The fork that took this practice play's place, as for an undo. No list shows it since."""
    daily: Mapped[str | None] = mapped_column(String(10))
    """The day whose challenge this deal is, whether or not this is the ranked attempt."""
    rival_id: Mapped[str | None] = mapped_column(String(24))
    """The play whose deal this one repeats, through "Beat this"."""
    idempotency_key: Mapped[str | None] = mapped_column(String(64))
    daily_entry: Mapped[str | None] = mapped_column(String(48))
    """The day and the game, only on the owner's ranked attempt at a challenge."""
    is_watched: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether a stream has ever followed it. Until then its changes are not published."""
    head_start_ms: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    """For a fork, how long the moves that it began with took."""
    closes_ms: Mapped[int | None] = mapped_column(BigInteger)
    """When the referee ends the play as it stands, if it was dealt with a time limit."""

    @classmethod
    def new(cls, **values: Any) -> Self:
        """Builds a play that is not stored yet, with its defaults filled in."""
        return cls.from_values(_DEFAULTS | values)

    def to_values(self) -> dict[str, Any]:
        """Returns every column but the opening."""
        return {name: getattr(self, name) for name in PLAY_COLUMNS}

    def copy(self, **changes: Any) -> Self:
        """Returns a copy that belongs to no session."""
        # Reading one column loads them all, should the session have expired them.
        values = {"id": self.id, **vars(self), **changes}
        del values["_sa_instance_state"]
        return self.from_values(values)

    @classmethod
    def held_by(cls, player_id: int) -> ColumnElement[bool]:
        """Matches the plays in which the player has a seat."""
        return (cls.seat1_id == player_id) | (cls.seat2_id == player_id)

    @classmethod
    def attempts_between(cls, player_id: int, first: date, last: date) -> ColumnElement[bool]:
        """Matches a player's ranked attempts at the daily challenges from one day to another."""
        within = (cls.daily_entry >= str(first)) & (cls.daily_entry < str(last + timedelta(1)))
        return (cls.owner_id == player_id) & within

    @classmethod
    def has_rules(cls) -> ColumnElement[bool]:
        """Matches the plays that are not retired."""
        games = current_games.values()
        return or_(false(), *((cls.game == game.id) & cls.has_rules_in(game) for game in games))

    @classmethod
    def has_rules_in(cls, game: Game) -> ColumnElement[bool]:
        """Matches those of a game's plays of which `Game.has_rules` is true."""
        usual = cls.rules_version.in_(game.versions[None])
        own = {mode: cls.rules_version.in_(game.versions[mode]) for mode in game.versions if mode}
        return case(own, value=cls.mode, else_=usual) if own else usual

    @classmethod
    def ranked(cls) -> ColumnElement[bool]:
        """Matches the plays of which `is_ranked` is true."""
        return cls.kind.in_(RANKED_KINDS) & cls.unranked.is_(None)

    @classmethod
    def score_is_shown(cls) -> ColumnElement[bool]:
        """Matches the solo plays whose score was not removed, and whose player is not banned."""
        holder = aliased(Player)
        is_banned = select(holder).where(holder.id == cls.seat1_id, holder.banned_ms.is_not(None))
        return cls.unranked.is_distinct_from(literal_column("'removed'")) & ~is_banned.exists()

    @classmethod
    def has_moves(cls) -> ColumnElement[bool]:
        return cls.turn1 + cls.turn2 > 0

    @classmethod
    def newest_of(cls, player_id: int, count: int, *wanted: ColumnElement[bool]) -> Select[Self]:
        """Selects a player's `count` newest plays that match, without retired or replaced ones."""
        order = (cls.created_ms.desc(), cls.id)
        listed = (cls.has_rules(), cls.replaced_by.is_(None))
        # Each seat has an index in this order. With OR, all the player's plays would be sorted.
        newest = [
            select(cls.id).where(seat == player_id, *listed, *wanted).order_by(*order)
            for seat in (cls.seat1_id, cls.seat2_id)
        ]
        ids = union(*(each.limit(count).subquery().select() for each in newest))
        return select(cls).where(cls.id.in_(ids)).order_by(*order).limit(count)

    @property
    def is_retired(self) -> bool:
        """Whether the catalogue lacks its game, or the version of the rules that dealt it."""
        game = current_extension("games").get(self.game)
        return game is None or not game.has_rules(self.mode, self.rules_version)

    @property
    def catalogue_entry(self) -> Game:
        game: Game = current_extension("games")[self.game]
        return game

    @cached_property
    def rules(self) -> Rules[Any]:
        """The rules that dealt this play, which may be older than the game's current ones."""
        return self.catalogue_entry.rules_of(self.mode, self.rules_version)

    @property
    def is_solo(self) -> bool:
        return self.rules.seats == 1

    @property
    def is_contest_match(self) -> bool:
        """Whether it is a duel whose seats a contest gives out, and whose result it takes."""
        return self.kind == "contest" and not self.is_solo

    @property
    def is_ranked(self) -> bool:
        return self.kind in RANKED_KINDS and self.unranked is None

    @property
    def started_ms(self) -> int:
        """The time from which the rules and the log count."""
        return self.created_ms - self.head_start_ms

    def is_score_removed(self, seat: int) -> bool:
        return bool(self.removed_seats & 1 << seat)

    @property
    def seats(self) -> range:
        return range(1, self.rules.seats + 1)

    @property
    def turn(self) -> int:
        return self.turn1 + self.turn2

    def turn_of(self, seat: int) -> int:
        return self.turn1 if seat == 1 else self.turn2

    def holder(self, seat: int) -> int | None:
        """Returns the id of the player in a seat."""
        return self.seat1_id if seat == 1 else self.seat2_id

    @property
    def holders(self) -> list[int | None]:
        return [self.holder(seat) for seat in self.seats]

    def seats_of(self, player: Player | None) -> list[int]:
        wanted = player.id if player else 0
        return [seat for seat in self.seats if self.holder(seat) == wanted]

    def viewing_seat(self, player: Player | None) -> int:
        """Returns the seat whose view a player gets. Whoever holds both gets the first's."""
        return 1 if self.is_solo else next(iter(self.seats_of(player)), ONLOOKER)

    def score_of(self, player: Player | None) -> int:
        """Returns a player's score. In a duel that is the better of their seats."""
        held = self.seats_of(player)
        if len(held) == self.rules.seats:
            return self.score
        return max((self.rules.outcome(self.state, seat).score for seat in held), default=0)

    def moment(self, elapsed_ms: int, seat: int) -> Moment:
        return Moment(elapsed_ms, bytes.fromhex(self.secret), seat)

    def elapsed_ms(self, now_ms: int) -> int:
        """Returns the time since the deal. It never falls, even if the clock was set back."""
        return max(now_ms, self.updated_ms) - self.started_ms

    def deadline_ms(self) -> int | None:
        """Returns when the server must next act, by its own clock."""
        due = self.rules.deadline(self.state) if self.status == "playing" else None
        return None if due is None else self.started_ms + due


_DEFAULTS = {
    column.name: column.default.arg if isinstance(column.default, ScalarDefault) else None
    for column in Play.__table__.columns
    if column.name != "opening"
}
PLAY_COLUMNS = tuple(_DEFAULTS)


class LoggedMove(Model):
    """An entry in a play's log: a player's move, or an event, which is the server's own move."""

    __tablename__ = "moves"
    __table_args__ = ({"sqlite_with_rowid": False},)

    play_id: Mapped[str] = mapped_column(
        ForeignKey("plays.id", ondelete="CASCADE"), primary_key=True
    )
    seq: Mapped[int] = mapped_column(primary_key=True)
    seat: Mapped[int]
    turn: Mapped[int | None]
    """The seat's turn before the move, or None for an event."""
    at_ms: Mapped[int] = mapped_column(BigInteger)
    """The time since the deal."""
    move: Mapped[dict[str, Any]] = mapped_column(JsonText)


class Save(Model):
    """The play of a game that an account last saved by hand."""

    __tablename__ = "saves"

    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )
    game: Mapped[str] = mapped_column(String(32), primary_key=True)
    saved_ms: Mapped[int] = mapped_column(BigInteger, server_default="0")
    play_id: Mapped[str] = mapped_column(ForeignKey("plays.id", ondelete="CASCADE"), index=True)
