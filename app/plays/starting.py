"""Answers a request for a play: a fresh one, the day's challenge, a rival's deal, or a fork."""

from collections.abc import Callable, Sequence
from datetime import date

from pydantic import Field
from sqlalchemy import func, select

from app.catalogue import Game, find_game
from app.core import limits
from app.core.problems import Problem, busy, invalid
from app.core.site import current_site
from app.core.tokens import hash_token
from app.core.variants import VariantFields
from app.db import db
from app.models import Play, Player
from app.pictures import storage
from app.plays import daily, forking, practice, replays, rivals
from app.plays.deals import AlreadyDealt, Deal, fresh_deal, repeated_deal
from app.plays.saves import IS_PLAYING
from app.rules.messages import Message
from app.scores.periods import DAY_PATTERN, challenge_day, is_daily_open, parse_day
from app.web.api import RequestBody

MAX_TRIES = 3


class PictureChoice(RequestBody):
    picture: str | None = Field(default=None, max_length=64, description="The id of your picture.")
    built_in_picture: str | None = Field(
        default=None, pattern="^[a-z0-9-]{1,32}$", description="The name of one of the game's own."
    )


class DealRequest(PictureChoice, VariantFields):
    game: str = Field(max_length=32)
    mode: str | None = Field(default=None, max_length=32)
    daily: bool = Field(default=False, description="Today's challenge.")
    day: str | None = Field(
        default=None, pattern=DAY_PATTERN, description="A past day's challenge, as practice."
    )
    rival: str | None = Field(
        default=None,
        max_length=64,
        description="A finished play, to be dealt again.",
    )
    resume: bool = Field(default=False, description="With `rival`, an unfinished try goes on.")
    fork: forking.Fork | None = Field(default=None, description="Practice from one of your plays.")
    practice: bool = Field(default=False, description="A fresh deal that is never ranked.")


def validate_request(request: DealRequest) -> Game:
    """Returns the game that is asked for, or raises 422 if the fields do not go together."""
    game = find_game(request.game, 422)
    game.resolve_mode(request.mode)
    for name in PictureChoice.model_fields:
        if getattr(request, name) is not None and not game.takes_picture:
            raise invalid(name, Message("{game} takes no picture.", game=game.title))
    if request.practice and not game.is_solo:
        raise invalid(
            "practice", Message("{game} is a duel, and has no practice.", game=game.title)
        )
    day = _wanted_day(request)
    if day and game.daily_mode is None:
        field = "day" if request.day else "daily"
        raise invalid(field, Message("{game} has no daily challenge.", game=game.title), "no_daily")
    if day and request.mode not in (None, game.daily_mode):
        raise invalid(
            "mode",
            Message(
                "The daily challenge of {game} is in {daily_mode}.",
                game=game.title,
                daily_mode=game.daily_mode,
            ),
        )
    sources = [
        name
        for name in ("daily", "day", "rival", "fork", "practice")
        if getattr(request, name) not in (None, False)
    ]
    if request.wanted_variant and sources and sources != ["practice"]:
        raise invalid(
            sources[0],
            Message("`{value}` chooses the deal, so it takes no variant.", value=sources[0]),
        )
    if len(sources) > 1:
        raise invalid(
            sources[1],
            Message(
                "A play cannot have both `{value}` and `{value2}`.",
                value=sources[0],
                value2=sources[1],
            ),
        )
    return game


def start_play(
    player: Player,
    request: DealRequest,
    idempotency_key: str,
    prepare: Sequence[Callable[[Deal], None]],
) -> Play:
    """Deals and stores a play, or returns the one that the same request got before.

    The functions in `prepare` are given the deal before it is stored.
    """
    game = validate_request(request)
    key_hash = hash_token(idempotency_key) if idempotency_key else None
    if request.picture is not None:
        storage.check_owner(request.picture, player)
    for _ in range(MAX_TRIES):
        if earlier := _find_by_idempotency_key(player, request, key_hash):
            return earlier
        day = _wanted_day(request)
        # Until its board closes, an unfinished attempt comes before any practice on its deal.
        is_open = day and is_daily_open(str(day))
        attempt = daily.find_attempts(player, day).get(game.id) if day and is_open else None
        if attempt and attempt.status == "playing" and not attempt.is_retired:
            return attempt
        if (
            request.resume
            and request.rival
            and (unfinished := _find_unfinished_try(player, request))
        ):
            return unfinished
        check_limits(player)
        if day:
            deal = _daily_deal(game, day, is_ranked=request.daily and attempt is None)
        else:
            deal = _choose_deal(player, game, request)
        play = deal.play
        play.owner_id = play.seat1_id = player.id
        play.picture_id, play.idempotency_key = request.picture or play.picture_id, key_hash
        play.built_in_picture = request.built_in_picture or play.built_in_picture
        for step in prepare:
            step(deal)
        practice.limit_unplayed(deal)
        try:
            deal.store()
        except AlreadyDealt:
            continue  # The next try finds the play that won the race.
        return play
    raise busy(Message("Too many games were started at once. Try again."))


def _choose_deal(player: Player, game: Game, request: DealRequest) -> Deal:
    if request.fork is not None:
        current_site.throttle.count_in_worker(limits.FORKS_PER_PLAYER, player.id)
        source = forking.load_source(request.fork, player)
        _check_same_game(source, request, "fork.play")
        deal = forking.forked_deal(source, request.fork.turn)
        forking.replace_source(deal, source, request.fork.replaces_turn)
        return deal
    if request.rival is not None:
        rival = replays.load_beatable(request.rival, player)
        _check_same_game(rival, request, "rival")
        deal = repeated_deal(rival)
        play = deal.play
        play.rival_id, play.daily, play.kind = rival.id, rival.daily, "rival"
        deal.extra_writes.append(lambda: rivals.note_attempt(play))
        return deal
    mode = game.resolve_mode(request.mode)
    deal = fresh_deal(
        game, mode, variant=game.load_variant(mode, request.wanted_variant, player.id)
    )
    if request.practice or mode in game.unranked_modes:
        deal.play.kind = "practice"
    return deal


def _wanted_day(request: DealRequest) -> date | None:
    """Returns the day whose challenge is asked for, if any. Raises 422 unless `day` is past."""
    if request.day is None:
        return challenge_day() if request.daily else None
    day = parse_day(request.day, "day")
    if day >= challenge_day():
        raise invalid(
            "day", Message("Only a past day's challenge can be practised."), "day_not_past"
        )
    return day


def _daily_deal(game: Game, day: date, is_ranked: bool) -> Deal:
    entry_name = daily.entry_name(game, day)
    key = current_site.derive_key(f"daily {entry_name}")
    deal = fresh_deal(game, game.resolve_mode(game.daily_mode), key)
    deal.play.daily = str(day)
    if is_ranked:
        deal.play.kind, deal.play.daily_entry = "daily", entry_name
    else:
        deal.play.kind = "practice"
    return deal


def _check_same_game(source: Play, request: DealRequest, field: str) -> None:
    if source.game != request.game or request.mode not in (None, source.mode):
        raise invalid(
            field,
            Message("That play is one of {game}, in {mode}.", game=source.game, mode=source.mode),
        )


def _find_unfinished_try(player: Player, request: DealRequest) -> Play | None:
    """Returns the player's try at a rival's deal that is still under way."""
    tries = select(Play).filter_by(seat1_id=player.id, game=request.game, rival_id=request.rival)
    newest = tries.where(IS_PLAYING, Play.has_rules()).order_by(Play.updated_ms.desc())
    play = db.session.scalar(newest.limit(1))
    if play:
        _check_same_game(play, request, "rival")
    return play


def _find_by_idempotency_key(player: Player, request: DealRequest, key: str | None) -> Play | None:
    if key is None:
        return None
    play = db.session.scalar(select(Play).filter_by(owner_id=player.id, idempotency_key=key))
    if play and (
        play.game != request.game or request.mode not in (None, play.mode) or play.is_retired
    ):
        detail = Message("That Idempotency-Key was used for another game or mode.")
        raise invalid("Idempotency-Key", detail, "key_reused")
    return play


def check_limits(player: Player) -> None:
    """Counts a new play against the player's limits, or raises 429."""
    current_site.throttle.count_in_worker(limits.PLAYS_PER_PLAYER, player.id)
    if not player.is_authenticated and current_site.settings.rate_limits:
        started = (Play.owner_id == player.id, Play.replaced_by.is_(None))
        owned = db.session.scalar(select(func.count()).where(*started)) or 0
        if owned >= (allowed := current_site.throttle.allowed(limits.MAX_PLAYS_PER_GUEST)):
            detail = Message(
                "A guest may start {allowed} games. Playing on takes an account.", allowed=allowed
            )
            raise Problem(429, "too_many_plays", detail)
