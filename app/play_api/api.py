"""The routes of plays that involve rooms or walls too. The others are in `app.plays`."""

from collections.abc import Callable
from functools import partial

from flask import Response
from pydantic import BaseModel, Field

from app.accounts.login import current_player, run_as_player
from app.catalogue import Game
from app.core import limits
from app.core.problems import Problem, invalid
from app.core.site import current_site, now_ms
from app.core.tokens import tokens_match
from app.duels import matches
from app.models import Play, Player, Wall
from app.models.plays import play_topic
from app.plays import referee, starting, storing
from app.plays.change import Change
from app.plays.deals import Deal
from app.plays.documents import PlayDocument, play_document
from app.plays.loading import find_play, load_play, no_such_play
from app.rooms import attempts
from app.rules.messages import Message
from app.walls import codes, hosting, hours, offer, queue, registry
from app.web.api import EVENT_STREAM, IdempotencyHeaders, RequestBody, api_blueprint, returns
from app.web.context import client_address
from app.web.streams import Snapshot, event_stream

api = api_blueprint("play_choices")


class NewPlay(starting.DealRequest):
    wait: bool = Field(default=False, description="A duel that waits for a second player.")
    wall: str | None = Field(default=None, max_length=256, description="A wall's key.")
    interrupt: bool = Field(
        default=True, description="Whether to end a match on that wall. If not, it gives 409."
    )
    turn_at: str | None = Field(
        default=None, max_length=64, description="The name of a wall at which it is your turn."
    )
    room: str | None = Field(default=None, max_length=64, description="A room that you are in.")


class PlayQuery(BaseModel):
    invite: str | None = Field(default=None, max_length=256, description="Lets a non-player look.")
    room: str | None = Field(default=None, max_length=64, description="So does a knockout's code.")


class NewSeat(RequestBody):
    invite: str = Field(max_length=256, description="The play's invite, or its wall's join code.")
    seat: int | None = Field(default=None, ge=1, le=2, description="By default, any that is free.")


@api.post("/plays")
@returns(PlayDocument, 201)
def create_play(json: NewPlay, headers: IdempotencyHeaders) -> PlayDocument:
    """Deal a play. A caller with no cookie becomes a guest."""
    if json.turn_at is not None:
        _check_fits_turn(json)
    if json.room is not None:
        # A whole school may be in one room, so only each member's own limit applies.
        starting.validate_request(json)
        member = current_player()
        return play_document(attempts.current_attempt(json.room, member, json), member)
    current_site.throttle.count_in_worker(limits.PLAYS_PER_ADDRESS, client_address())
    game = starting.validate_request(json)
    if json.wait and game.is_solo:
        raise invalid("wait", Message("{game} is a game for one.", game=game.title))
    prepare: list[Callable[[Deal], None]] = []
    if not game.is_solo:
        prepare.append(partial(matches.open_match, should_wait=json.wait))
    if json.wall is not None:
        wall = hosting.load_wall_to_show(json.wall, game, game.resolve_mode(json.mode))
        prepare.append(partial(hosting.put_on_wall, wall, json.interrupt))
    elif json.turn_at is not None:
        prepare.append(partial(hosting.deal_in_turn, _load_wall_for_turn(json.turn_at, game)))
    elif json.fork and (source := find_play(json.fork.play)):
        prepare.append(partial(hosting.deal_fork, source))

    def deal(player: Player) -> PlayDocument:
        play = starting.start_play(player, json, headers.idempotency_key, prepare)
        return play_document(play, player)

    return run_as_player(deal)


@api.get("/plays/<play_id>")
@returns(PlayDocument)
def get_play(play_id: str, query: PlayQuery) -> PlayDocument:
    """Get a play."""
    player = current_player()
    return play_document(_advance(_load_visible(play_id, player, query), player), player)


@api.get("/plays/<play_id>/events")
@returns(PlayDocument, media_type=EVENT_STREAM)
def watch_play(play_id: str, query: PlayQuery) -> Response:
    """Stream a play, now and after every change."""
    player = current_player()
    storing.mark_watched(_load_visible(play_id, player, query))

    def take_snapshot() -> Snapshot:
        play = _advance(_load_visible(play_id, player, query), player)
        rematch_ms = matches.rematch_due_ms(play) or 0
        next_ms = rematch_ms if rematch_ms > now_ms() else play.deadline_ms()
        return Snapshot(play.revision, lambda: play_document(play, player), next_ms)

    return event_stream(play_topic(play_id), take_snapshot)


@api.post("/plays/<play_id>/seats")
@returns(PlayDocument)
def take_seat(play_id: str, json: NewSeat) -> PlayDocument:
    """Take a free seat. If this match has ended or was half played, the seat is in a later one."""
    current_site.throttle.count_in_worker(limits.PLAYS_PER_ADDRESS, client_address())
    play = matches.latest_match(load_play(play_id))
    if not _admits(play, json.invite):
        raise no_such_play()
    hosting.check_may_sit(play, current_player(), json.seat)

    def sit(player: Player) -> PlayDocument:
        return play_document(matches.join_match(play.id, player, json.seat), player)

    return run_as_player(sit)


@api.post("/plays/<play_id>/rematch")
@returns(PlayDocument)
def rematch(play_id: str) -> PlayDocument:
    """Start the next match now, and get the one that has ended, with its `next_play`."""

    def deal_rematch(change: Change) -> None:
        play = change.play
        matches.refuse_in_contest(play)
        # A match with no invite was started by a wall, even if the wall has since moved on.
        if not play.is_solo and not play.next_play_id and (play.is_on_wall or not play.invite):
            raise Problem(409, "hosted_by_wall", Message("A wall starts its next match by itself."))
        matches.deal_rematch(change, matches.holders_present(play, player))

    current_site.throttle.count_in_worker(limits.PLAYS_PER_ADDRESS, client_address())
    player = current_player()
    play = referee.update_own_play(play_id, player, deal_rematch)
    matches.rejoin_rematch(play, player)
    return play_document(play, player)


def _check_fits_turn(request: NewPlay) -> None:
    """Raises 422 for a deal that others must not see on a wall, or that names another wall."""
    for name in ("room", "daily", "day", "rival", "fork", "wall"):
        if getattr(request, name) not in (None, False):
            raise invalid(
                name, Message("A play cannot have both `turn_at` and `{name}`.", name=name)
            )


def _load_wall_for_turn(name: str, game: Game) -> Wall:
    """Returns an open wall that the caller has joined, and that offers turns at the game."""
    wall = registry.load_wall(name)
    if not offer.require_game(wall, game.id).is_solo:
        raise invalid(
            "turn_at", Message("A duel has no turns. The wall's queue gives out its seats.")
        )
    hours.check_open(wall)
    visitor = queue.find_visitor(wall, current_player())
    if visitor is None or visitor.is_dismissed:
        raise hosting.not_your_turn()
    return wall


def _load_visible(play_id: str, player: Player | None, query: PlayQuery) -> Play:
    """Loads a play for one of its players, or for somebody with an invite or its room's code."""
    play = load_play(play_id)
    is_onlooker = play.is_contest_match and query.room == play.room_code
    if not (play.seats_of(player) or is_onlooker or (query.invite and _admits(play, query.invite))):
        raise no_such_play()
    return play


def _admits(play: Play, code: str) -> bool:
    """Says whether `code` is the play's invite, or the key or join code of its wall."""
    if tokens_match(code, play.invite):
        return True
    wall = registry.find_wall(play.wall_id)
    return wall is not None and codes.admits(wall, code)


def _advance(play: Play, player: Player | None) -> Play:
    """Applies the play's deadlines. If a rematch is due, the player who is looking joins it."""
    play = referee.apply_deadlines(play)
    if play.status == "playing":
        return play
    if wall := registry.find_wall(play.wall_id):
        hosting.advance_wall(wall)
        return load_play(play.id)
    # A match with no invite was started by a wall, whose queue decides who plays next.
    return matches.rematch_if_due(play, player) if play.invite else play
