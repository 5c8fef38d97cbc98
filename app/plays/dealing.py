"""Deals a play: a fresh one, the day's challenge, or the same as somebody else's."""

import secrets
from collections.abc import Callable
from typing import Any

from pydantic import Field
from sqlalchemy import func, select

from app.catalogue import Game, find_game
from app.core import limits
from app.core.clock import day_of
from app.core.problems import Problem, busy, invalid
from app.core.site import current_site, now_ms
from app.core.tokens import hash_token, new_token
from app.db import db, transactional, upsert
from app.db.pubsub import publish
from app.models import Play, Player
from app.pictures import storage
from app.plays import daily, log, replays
from app.plays.change import Change
from app.rules.contract import Event, Moment, Rules
from app.web.api import RequestBody

ID_LENGTH = 16
MAX_TRIES = 3

Placement = Callable[[Play], None]
"""Puts a new play where it was asked for. It runs in the transaction that stores the play."""


class DealRequest(RequestBody):
    game: str = Field(max_length=32)
    mode: str | None = Field(default=None, max_length=32)
    picture: str | None = Field(default=None, max_length=64, description="The id of your picture.")
    daily: bool = Field(default=False, description="Today's challenge.")
    rival: str | None = Field(
        default=None, max_length=64, description="A finished play, to be dealt again."
    )
    wait: bool = Field(default=False, description="A duel that waits for a second player.")


class AlreadyDealt(Exception):
    """Another request stored a play first that this one conflicts with."""


class Deal:
    """A play that is not stored yet. Events may be applied through `change` first."""

    def __init__(self, game: Game, rules: Rules[Any], mode: str, key: bytes, opening: Any) -> None:
        dealt_ms = now_ms()
        self.opening = opening
        self.change = Change(
            Play.new(
                id=new_token(ID_LENGTH),
                game=game.id,
                mode=mode,
                rules_version=rules.version,
                secret=key.hex(),
                state=opening,
                created_ms=dealt_ms,
                updated_ms=dealt_ms,
            )
        )
        self.change.elapsed_ms = 0
        self.play = self.change.play

    @transactional
    def store(self, placement: Placement | None = None) -> None:
        """Inserts the play. Raises `AlreadyDealt` if it breaks a unique index."""
        if placement:
            placement(self.play)
        insert = upsert(Play).values(**self.play.to_values(), opening=self.opening)
        if db.session.scalar(insert.on_conflict_do_nothing().returning(Play.id)) is None:
            raise AlreadyDealt
        self.change.store_log()
        for topic in self.play.topics:
            publish(topic)


def fresh_deal(game: Game, mode: str, key: bytes | None = None) -> Deal:
    """Deals by the game's current rules. The same `key` gives the same deal."""
    key = key or secrets.token_bytes(32)
    return Deal(game, game.rules, mode, key, game.rules.deal(mode, Moment(0, key)))


def repeated_deal(source: Play) -> Deal:
    """Deals the very game that `source` was, by the rules that it had."""
    key, opening = bytes.fromhex(source.secret), log.rewind(source).state
    return Deal(source.catalogue_entry, source.rules, source.mode, key, opening)


def validate_request(request: DealRequest) -> Game:
    """Returns the game that is asked for, or raises 422 if the fields do not go together."""
    game = find_game(request.game, 422)
    game.resolve_mode(request.mode)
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


def create_play(
    player: Player, request: DealRequest, idempotency_key: str, placement: Placement | None
) -> Play:
    """Deals and stores a play, or returns the one that the same request got before."""
    game = validate_request(request)
    key_hash = hash_token(idempotency_key) if idempotency_key else None
    if request.picture is not None:
        storage.check_owner(request.picture, player)
    for _ in range(MAX_TRIES):
        if earlier := _find_by_idempotency_key(player, request, key_hash):
            return earlier
        attempt = daily.todays_attempt(player, game) if request.daily else None
        if attempt and attempt.status == "playing" and not attempt.is_retired:
            return attempt
        _check_limits(player)
        deal = _choose_deal(player, game, request, is_practice=attempt is not None)
        play = deal.play
        play.owner_id = play.seat1_id = player.id
        play.picture_id, play.idempotency_key = request.picture, key_hash
        if not game.is_solo:
            play.invite = new_token()
            play.seat2_id = None if request.wait else player.id
        if request.wait:
            deal.change.apply_event(Event("unseat", 2))
        try:
            deal.store(placement)
        except AlreadyDealt:
            continue  # The next try finds the play that won the race.
        return play
    raise busy("Too many games were started at once. Try again.")


def _choose_deal(player: Player, game: Game, request: DealRequest, is_practice: bool) -> Deal:
    if request.rival is not None:
        rival = replays.load_beatable(request.rival, player)
        if rival.game != game.id or request.mode not in (None, rival.mode):
            raise invalid("rival", f"That play is one of {rival.game}, in {rival.mode}.")
        deal = repeated_deal(rival)
        play = deal.play
        play.rival_id, play.daily, play.unranked = rival.id, rival.daily, "known_deal"
        return deal
    if not request.daily:
        return fresh_deal(game, game.resolve_mode(request.mode))
    today = day_of(now_ms()).isoformat()
    entry_name = daily.entry_name(game, today)
    key = current_site.derive_key(f"daily {entry_name}")
    deal = fresh_deal(game, game.resolve_mode(game.daily_mode), key)
    deal.play.daily = today
    if is_practice:
        deal.play.unranked = "practice"
    else:
        deal.play.daily_entry = entry_name
    return deal


def _find_by_idempotency_key(player: Player, request: DealRequest, key: str | None) -> Play | None:
    if key is None:
        return None
    play = db.session.scalar(select(Play).filter_by(owner_id=player.id, idempotency_key=key))
    if play and (
        play.game != request.game or request.mode not in (None, play.mode) or play.is_retired
    ):
        detail = "That Idempotency-Key was used for another game or mode."
        raise invalid("Idempotency-Key", detail, "key_reused")
    return play


def _check_limits(player: Player) -> None:
    current_site.throttle.count_in_worker(limits.PLAYS_PER_PLAYER, player.id)
    if not player.is_authenticated and current_site.settings.rate_limits:
        owned = db.session.scalar(select(func.count()).where(Play.owner_id == player.id)) or 0
        if owned >= limits.MAX_PLAYS_PER_GUEST:
            detail = f"A guest may start {limits.MAX_PLAYS_PER_GUEST:,} games. Sign up to play on."
            raise Problem(429, "too_many_plays", detail)
