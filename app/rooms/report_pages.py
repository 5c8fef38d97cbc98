"""The host's report, and the pages that step through a deal's solution or an attempt."""

from flask import Blueprint, redirect, render_template, request, url_for
from sqlalchemy import select
from werkzeug.wrappers import Response

from app.accounts.login import current_player
from app.catalogue import current_games
from app.core.problems import Problem
from app.db import db
from app.models import Play, Room, RoomAttempt, RoomMember
from app.plays import replays
from app.rooms import codes, past_deals, report
from app.rooms.report_api import DEAL_PATH
from app.rules.messages import Message

pages = Blueprint("room_reports", __name__)


@pages.get("/rooms/<code>/report")
def show(code: str) -> str:
    """Shows the host a round's members by deal. By default it is the latest that is final."""
    room, wanted = codes.load_hosted(code), request.args.get("round", type=int)
    rounds = [each for each in report.final_rounds(room)[::-1] if each.game in current_games]
    chosen = next((each for each in rounds if each.number == wanted), rounds[0] if rounds else None)
    played = current_games[chosen.game] if chosen else None
    return render_template(
        "rooms/report.html", room=room, rounds=rounds, chosen=chosen, played=played
    )


@pages.get(DEAL_PATH)
def deal(code: str, round_number: int, number: int) -> Response | str:
    """Steps through a deal's solution, or where the game has none, the best attempt at it."""
    try:
        room, _ = past_deals.load_joined(code, current_player())
        dealt = past_deals.deal_again(room, round_number, number).play
    except Problem as problem:
        if problem.code != "round_not_over":
            raise
        return redirect(url_for("rooms.room", code=code))
    best = past_deals.best_play(room, round_number, number)
    best = best if best and best.turn else None
    return _viewer(room, dealt, round_number=round_number, number=number, best=best, is_deal=True)


@pages.get("/rooms/<code>/attempts/<play_id>")
def attempt(code: str, play_id: str) -> str:
    """Steps through an attempt. It names nobody, unless the host asks with `named`."""
    room = codes.load_room(code, current_player())
    play = replays.load_watchable(play_id, current_player())
    made = select(RoomAttempt.round, RoomAttempt.number, RoomMember.nickname, RoomMember.player_id)
    own = made.join(RoomMember).where(RoomMember.room_code == room.code)
    rows = db.session.execute(own.where(RoomAttempt.play_id == play.id)).all()
    if not rows and play.room_code != room.code:
        raise Problem(404, "no_such_replay", Message("This room has no such attempt."))
    rows = sorted(rows, key=lambda row: row.player_id != play.seat1_id)
    is_named = "named" in request.args and codes.is_hosted(room)
    return _viewer(
        room,
        play,
        round_number=rows[0].round if rows else None,
        number=rows[0].number if rows else None,
        nicknames=[row.nickname for row in rows if is_named],
    )


def _viewer(room: Room, play: Play, **shown: object) -> str:
    game, member = play.catalogue_entry, codes.find_member(room, current_player())
    return render_template(
        "rooms/viewer.html",
        room=room,
        play=play,
        game=game,
        page_mode=game.page_mode(play.mode),
        is_host=codes.is_hosted(room),
        is_member=member is not None and not member.is_removed,
        names=[None],
        **shown,
    )
