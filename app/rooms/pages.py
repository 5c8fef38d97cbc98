"""The pages for opening a room, joining one, and its big screen."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from app.accounts.login import current_player
from app.accounts.permissions import require_may_host
from app.core import limits
from app.core.links import link_document
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.rooms import codes
from app.web.context import public_link

pages = Blueprint("rooms", __name__)
LENGTHS = {
    **{120: "2 min", 300: "5 min", 600: "10 min", 1200: "20 min"},
    **{3600: "1 hour", 86_400: "1 day", 604_800: "1 week"},
}


@pages.context_processor
def room_limits() -> dict[str, int]:
    allowed = current_site.throttle.allowed
    return {
        "max_rounds": allowed(limits.MAX_ROUNDS_PER_ROOM),
        "lifetime_days": allowed(limits.ROOM_LIFETIME_DAYS),
    }


@pages.get("/rooms/new")
def new() -> str:
    require_may_host(current_player())
    least, most = map(
        current_site.throttle.allowed, (limits.MIN_ROOM_SECONDS, limits.MAX_ROOM_SECONDS)
    )
    lengths = {seconds: text for seconds, text in LENGTHS.items() if least <= seconds <= most}
    return render_template("rooms/new.html", lengths=lengths or {most: f"{most:,} s"})


@pages.get("/join")
def join() -> Response | tuple[str, int]:
    """Asks for a code, and then for a nickname."""
    player, typed = current_player(), request.args.get("code", "")
    if not typed:
        return render_template("rooms/code.html"), 200
    try:
        room = codes.load_room(typed, player)
    except Problem as problem:
        page = render_template(
            "rooms/code.html", typed=typed[: codes.MAX_TYPED_LENGTH], error=problem.detail
        )
        return page, problem.status
    member = codes.find_member(room, player)
    status = room.status_at(now_ms())
    shown = {"room": room, "game": room.catalogue_entry, "member": member, "status": status}
    return render_template("rooms/join.html", **shown), 200


@pages.get("/rooms/<code>")
def room(code: str) -> Response | str:
    """Shows the big screen to the host, or with `?screen` to anyone. Others are led to join."""
    player = current_player()
    try:
        found = codes.load_room(code, player)
    except Problem:
        return redirect(url_for(".join", code=code[: codes.MAX_TYPED_LENGTH]))
    is_host = player is not None and player.id == found.host_id
    if not is_host and "screen" not in request.args:
        return redirect(url_for(".join", code=found.code))
    member = codes.find_member(found, player)
    return render_template(
        "rooms/screen.html",
        room=found,
        game=found.catalogue_entry,
        is_host=is_host,
        is_playing=not is_host and member is not None and not member.is_removed,
        link=link_document(public_link(f"/join?code={found.code}")),
    )
