"""Deals a play: a fresh one, the day's challenge, or the same as somebody else's."""

import secrets
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection, func, select

from app.accounts.sessions import Player
from app.catalogue import Game, find_game
from app.core import limits
from app.core.clock import day_of
from app.core.problems import Problem, busy, invalid
from app.core.site import Site
from app.core.tokens import fingerprint, new_token
from app.db.notices import notify
from app.db.schema import upsert
from app.pictures import album
from app.plays import daily, log, replays
from app.plays.change import Change, play_topic, wall_topic
from app.plays.play import FIELDS, Play, encode, find_first
from app.plays.tables import plays
from app.rules.contract import Event, Moment

ID_LENGTH = 16


class NewPlay(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    game: str = Field(max_length=32)
    mode: str | None = Field(default=None, max_length=32)
    picture: str | None = Field(default=None, max_length=64, description="The id of your picture.")
    wall: str | None = Field(default=None, max_length=256, description="A wall's key.")
    daily: bool = Field(default=False, description="Today's challenge.")
    rival: str | None = Field(
        default=None, max_length=64, description="A finished play, to be dealt again."
    )
    wait: bool = Field(default=False, description="A duel that waits for a second player.")


@dataclass
class Deal:
    """A play that is not stored yet. Events may be added to `change` first."""

    change: Change
    opening: str
    idempotency_key: str | None = None
    daily_entry: str | None = None

    def store(self, tx: Connection) -> bool:
        """False if the wall, the idempotency key or the daily entry is taken."""
        play = self.change.play
        row = {name: getattr(play, name) for name in FIELDS} | {
            "state": encode(play.state),
            "opening": self.opening,
            "rules_version": play.rules.version,
            "idempotency_key": self.idempotency_key,
            "daily_entry": self.daily_entry,
        }
        insert = upsert(tx, plays).values(row).on_conflict_do_nothing().returning(plays.c.id)
        if tx.execute(insert).first() is None:
            return False
        self.change.store_log(tx)
        if play.wall_id:
            notify(tx, wall_topic(play.wall_id))
        return True


def deal(site: Site, game: Game, mode: str, key: bytes | None = None, state: object = None) -> Deal:
    key = key or secrets.token_bytes(32)
    state = state or game.rules.deal(mode, Moment(0, key))
    now_ms = site.clock()
    play = Play(new_token(ID_LENGTH), game.id, mode, key.hex(), state, now_ms, now_ms)
    change = Change(site, play)
    change.elapsed_ms = 0
    return Deal(change, encode(state))


def checked_game(request: NewPlay) -> Game:
    game = find_game(request.game, 422)
    game.checked_mode(request.mode)
    if request.picture is not None and not game.takes_picture:
        raise invalid("picture", f"{game.title} takes no picture.")
    if request.wait and game.is_solo:
        raise invalid("wait", f"{game.title} is a game for one.")
    if request.daily and game.daily_mode is None:
        raise invalid("daily", f"{game.title} has no daily challenge.", "no_daily")
    if request.daily and request.mode not in (None, game.daily_mode):
        raise invalid("mode", f"The daily challenge of {game.title} is in {game.daily_mode}.")
    if request.daily and request.rival is not None:
        raise invalid("rival", "A play is either today's challenge or a rival's deal.")
    return game


def create(
    site: Site, player: Player, request: NewPlay, wall_id: int | None, idempotency_key: str | None
) -> Play:
    game = checked_game(request)
    idempotency_key = idempotency_key and fingerprint(idempotency_key)
    if request.picture is not None:
        album.check_owned(site, request.picture, player)
    for _ in range(3):  # A second try finds the play that won the race.
        if earlier := _asked_before(site, player, request, idempotency_key):
            return earlier
        entry = daily.todays_entry(site, player, game) if request.daily else None
        if entry and entry.status == "playing":
            return entry
        _check_allowance(site, player)
        new = _choose_deal(site, player, game, request, is_practice=entry is not None)
        new.idempotency_key = idempotency_key
        play = new.change.play
        play.owner_id = play.seat1_id = player.id
        play.picture_id, play.wall_id = request.picture, wall_id
        if not game.is_solo:
            play.invite = new_token()
            play.seat2_id = None if request.wait else player.id
        if request.wait:
            new.change.happen(Event("unseat", 2))
        if _store_taking_wall(site, new):
            return play
    raise busy("Too many games were started at once. Try again.")


def _choose_deal(
    site: Site, player: Player, game: Game, request: NewPlay, is_practice: bool
) -> Deal:
    if request.rival is not None:
        rival = replays.beatable(site, request.rival, player)
        if rival.game != game.id or request.mode not in (None, rival.mode):
            raise invalid("rival", f"That play is one of {rival.game}, in {rival.mode}.")
        opening = log.as_dealt(site, rival).state
        new = deal(site, game, rival.mode, bytes.fromhex(rival.secret), opening)
        play = new.change.play
        play.rival_id, play.daily, play.unranked = rival.id, rival.daily, "known_deal"
        return new
    if not request.daily:
        return deal(site, game, game.checked_mode(request.mode))
    today = day_of(site.clock()).isoformat()
    entry_name = daily.entry_name(game, today)
    new = deal(site, game, game.checked_mode(game.daily_mode), site.derive(f"daily {entry_name}"))
    new.change.play.daily = today
    if is_practice:
        new.change.play.unranked = "practice"
    else:
        new.daily_entry = entry_name
    return new


def _asked_before(site: Site, player: Player, request: NewPlay, key: str | None) -> Play | None:
    if key is None:
        return None
    play = find_first(site, plays.c.owner_id == player.id, plays.c.idempotency_key == key)
    if play and (play.game != request.game or request.mode not in (None, play.mode)):
        detail = "That Idempotency-Key was used for another game or mode."
        raise invalid("Idempotency-Key", detail, "key_reused")
    return play


def _check_allowance(site: Site, player: Player) -> None:
    site.throttle.in_worker(limits.PLAYS_BY_PLAYER, player.id)
    if player.username is None and site.settings.rate_limits:
        owned = site.db.scalar(select(func.count()).where(plays.c.owner_id == player.id))
        if owned >= limits.PLAYS_A_GUEST:
            detail = f"A guest may start {limits.PLAYS_A_GUEST:,} games. Sign up to play on."
            raise Problem(429, "too_many_plays", detail)


class _LostRace(Exception):
    """Undoes the taking of a wall."""


def _store_taking_wall(site: Site, new: Deal) -> bool:
    def store(tx: Connection) -> None:
        if wall_id := new.change.play.wall_id:
            release = plays.update().filter_by(wall_id=wall_id).returning(plays.c.id)
            shown = tx.scalar(
                release.values(wall_id=None, invite=None, revision=plays.c.revision + 1)
            )
            if shown:
                notify(tx, play_topic(shown))
        if not new.store(tx):
            raise _LostRace

    try:
        site.db.write(store)
    except _LostRace:
        return False
    return True
