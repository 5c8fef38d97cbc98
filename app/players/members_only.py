"""With `ACCESS=members`, closes every route to whoever has no account, except those listed here.

A room's code or a wall's key opens that room or wall, and the games that they deal.
"""

from collections.abc import Callable
from typing import Any

from flask import Flask, current_app, flash, request
from sqlalchemy import select

from app.accounts import cookies
from app.accounts.login import current_player
from app.core.i18n import gettext
from app.core.problems import Problem
from app.db import db, release_connection
from app.models import Play, Room
from app.plays.loading import find_play
from app.rooms import codes as room_codes
from app.rules.messages import Message
from app.songs import built_in
from app.walls import codes as wall_codes
from app.walls import queue, registry
from app.web.api import is_api_request
from app.web.bodies import peek_body

CODE_HEADER = "Afterglow-Join-Code"
OPEN = {
    *("static", "health.health", "health.no_favicon", "offline.manifest", "offline.service_worker"),
    *("site.privacy", "site.imprint", "site.choose_language"),
    *("oidc.start", "oidc.callback", "oidc.finish"),
    *("accounts.log_in", "accounts.log_out", "accounts.recover", "accounts.sign_up"),
    *("accounts_api.log_in", "accounts_api.log_out", "accounts_api.recover"),
    *("accounts_api.sign_up", "accounts_api.get_me", "accounts_api.get_random_nickname"),
    *("rooms.join", "rooms.play", "rooms.room", "walls.wall"),
    *("metrics.scrape", "first_administrator.set_up"),  # Each asks for a token of its own.
}
"""These show nothing of any player, or only to somebody who brings a room's code."""


def init_app(app: Flask) -> None:
    app.before_request(_admit_members)


def _admit_members() -> Any:
    endpoint = request.endpoint
    if endpoint is None or endpoint in OPEN:
        return None
    # A move finds its own session, and only ever answers with the mover's own play.
    if endpoint == "plays_api.make_moves" and cookies.session_token():
        return None
    player = current_player()
    is_admitted = (player and player.is_authenticated) or EXCEPTIONS.get(endpoint, bool)()
    release_connection()  # The body may arrive slowly.
    return None if is_admitted else _refuse(endpoint)


def _refuse(endpoint: str) -> Any:
    """Asks for a log-in. Somebody at a wall more likely needs its new code or key."""
    if endpoint == "walls.join":
        flash(gettext("This code has expired. Scan the one at the wall to play."))
    elif is_api_request() and EXCEPTIONS.get(endpoint) is _is_at_wall:
        detail = Message("This wall is for members, and for whoever has its key or its code.")
        raise Problem(401, "log_in_first", detail)
    return current_app.login_manager.unauthorized()  # type: ignore[attr-defined]


def _argument(name: str) -> str:
    return str((request.view_args or {}).get(name, ""))


def _is_guest() -> bool:
    return current_player() is not None


def _has_room_code() -> bool:
    """Lets a guest through to the view, which says that their room has gone."""
    try:
        return _is_guest() or bool(room_codes.load_room(_argument("code"), None))
    except Problem as problem:
        if problem.status == 404:
            return False
        raise


def _is_at_wall() -> bool:
    """Says whether the caller brings the wall's key or join code, or has joined its queue."""
    wall = registry.load_wall(_argument("name"))  # Its 404 tells no more than the wall's page.
    bearer = request.headers.get("Authorization", "").partition(" ")[2].strip()
    offered = (
        bearer,
        _argument("code"),
        request.headers.get(CODE_HEADER, ""),
        str(peek_body().get("code")),
    )
    is_visitor = queue.find_visitor(wall, current_player()) is not None
    return is_visitor or any(wall_codes.admits(wall, each) for each in offered)


def _opens_game_page() -> bool:
    """The page itself names nobody. It is of use only with a room, a wall or a play of theirs."""
    is_own = bool(
        (play := find_play(request.args.get("play", "").replace("\0", "")))
        and play.seats_of(current_player())
    )
    return is_own or bool(request.args.keys() & {"room", "wall", "turn"})


def _deals_for_room_or_wall() -> bool:
    """The view checks the wall's key, the membership, the turn or whose play is forked."""
    body = peek_body()
    if any(body.get(name) for name in ("daily", "day", "rival")):
        return False
    is_theirs = any(body.get(name) is not None for name in ("room", "turn_at", "fork"))
    return body.get("wall") is not None or (is_theirs and _is_guest())


def _is_shared_play() -> bool:
    """Says whether the play is the caller's own, or that of a room or a wall that they may see."""
    if (play := find_play(_argument("play_id"))) is None:
        return _is_guest()
    is_replay = request.endpoint == "plays_api.get_replay"
    if play.seats_of(current_player()):
        # Both would show usernames: the rival's, or in a replay the opponent's.
        has_opponent = not play.is_solo and play.kind != "contest"
        return play.rival_id is None and not (is_replay and has_opponent)
    if wall := registry.find_wall(play.wall_id):
        offered = request.args.get("invite") or str(peek_body().get("invite"))
        return not is_replay and play.rival_id is None and wall_codes.admits(wall, offered)
    return _is_in_callers_room(play)


def _is_own_solo_play() -> bool:
    play = find_play(_argument("play_id"))
    return bool(play and play.is_solo and not play.rival_id and play.seats_of(current_player()))


def _is_in_callers_room(play: Play) -> bool:
    room = db.session.scalar(select(Room).filter_by(code=play.room_code))
    if room is None:
        return False
    is_inside = room_codes.is_hosted(room) or room_codes.find_member(room, current_player())
    return bool(is_inside) or request.args.get("room") == room.code


def _each(rule: Callable[[], bool], endpoints: str) -> dict[str, Callable[[], bool]]:
    return dict.fromkeys(endpoints.split(), rule)


EXCEPTIONS = {
    "plays.play": _opens_game_page,
    "plays.replay": _is_own_solo_play,
    "play_choices_api.create_play": _deals_for_room_or_wall,
    **_each(
        _is_guest,
        """
        accounts.start_afresh bests_api.get_bests plays_api.list_games plays_api.list_unfinished
        songs_api.list_songs
        """,
    ),
    "songs_api.get_song": lambda: _is_guest() and _argument("song_id") in built_in.entries(),
    **_each(
        _has_room_code,
        """
        rooms_api.get_room rooms_api.watch_room
        room_members_api.join_room room_members_api.watch_membership room_members_api.leave_room
        room_reports_api.get_deal room_reports_api.practise_deal room_reports_api.get_review
        room_reports.deal room_reports.attempt
        """,
    ),
    **_each(
        _is_at_wall,
        """
        walls.join walls.poster
        walls_api.watch_wall walls_api.get_wall walls_api.join_queue walls_api.leave_queue
        wall_controls_api.get_wall_controls wall_controls_api.change_wall_controls
        wall_controls_api.skip_wall_player wall_controls_api.make_wall_poster
        wall_controls_api.press_wall_button
        """,
    ),
    **_each(
        _is_shared_play,
        """
        play_choices_api.get_play play_choices_api.watch_play play_choices_api.take_seat
        plays_api.leave_play plays_api.get_replay plays_api.get_standing plays_api.delete_practice
        duels_api.set_presence duels_api.give_up_seat duels_api.get_contestants
        duels_api.call_house duels_api.set_duel_nickname
        """,
    ),
}
"""What else somebody with no account may ask for, and on which condition."""
