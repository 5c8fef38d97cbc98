"""The pages for opening a room and joining one, its big screen, and its class."""

from itertools import chain

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from app.accounts.login import current_player
from app.accounts.permissions import require_may_host
from app.catalogue import current_games
from app.core import limits
from app.core.links import link_document
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.core.slicing import in_slices
from app.rooms import codes, history, passes, rounds, teams
from app.rooms.standings import rank_members
from app.rules.messages import Message
from app.web.context import public_link

pages = Blueprint("rooms", __name__)
LENGTHS = {
    **{60 * count: Message("{number} min", number=count) for count in (2, 5, 10, 20)},
    **{3600: Message("1 hour"), 86_400: Message("1 day"), 604_800: Message("1 week")},
}


@pages.context_processor
def room_choices() -> dict[str, object]:
    allowed = current_site.throttle.allowed
    least, most = allowed(limits.MIN_ROOM_SECONDS), allowed(limits.MAX_ROOM_SECONDS)
    lengths = {seconds: text for seconds, text in LENGTHS.items() if least <= seconds <= most}
    return {
        "contest_games": sorted(current_games.values(), key=lambda game: not game.is_solo),
        "lengths": lengths or {most: Message("{number} s", number=most)},
        "team_counts": range(teams.MIN_TEAMS, teams.MAX_TEAMS + 1),
        "limits": limits,
        "max_rounds": allowed(limits.MAX_ROUNDS_PER_ROOM),
        "lifetime_days": allowed(limits.ROOM_LIFETIME_DAYS),
        "kept_days": allowed(limits.KEPT_ROOM_LIFETIME_DAYS),
    }


@pages.app_template_global()
def knockout_limits() -> dict[str, int]:
    wait = current_site.throttle.allowed(limits.KNOCKOUT_WAIT_SECONDS)
    return {"players": limits.MAX_KNOCKOUT_PLAYERS, "wait": wait}


@pages.get("/rooms/new")
def new() -> str:
    require_may_host(current_player())
    return render_template("rooms/new.html")


@pages.get("/join")
def join() -> Response | tuple[str, int]:
    """Asks for a code, and then for a nickname or a pass."""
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
    typed_pass = request.args.get("pass", "")[: codes.MAX_TYPED_LENGTH]
    try:
        holder = passes.load_holder(room, typed_pass) if typed_pass else None
    except Problem as problem:
        return render_template("rooms/join.html", error=problem.detail, **shown), problem.status
    return render_template("rooms/join.html", holder=holder, typed_pass=typed_pass, **shown), 200


@pages.get("/rooms/<code>/play")
def play(code: str) -> Response:
    """Leads a member to the page of the game that the room plays now."""
    try:
        found = codes.load_room(code, current_player())
    except Problem:
        return redirect(url_for(".join", code=code[: codes.MAX_TYPED_LENGTH]))
    mode = found.catalogue_entry.page_mode(found.mode)
    return redirect(url_for("plays.play", game_id=found.game, mode=mode, room=found.code))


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
        max_rounds=current_site.throttle.allowed(rounds.most_rounds(found)),
        is_playing=not is_host and member is not None and not member.is_removed,
        link=link_document(public_link(f"/join?code={found.code}")),
    )


@pages.get("/rooms/<code>/class")
def class_list(code: str) -> str:
    """Shows the host each member's rounds, and adds members in advance."""
    found = codes.load_hosted(code)
    entries = rank_members(found)
    members = [entry.standing for entry in entries]
    return render_template(
        "rooms/class.html",
        room=found,
        members=sorted(members, key=lambda member: member["nickname"].casefold()),
        rounds=history.rounds_of(found)[::-1],
        results=history.results_of(found, entries),
        shown_field=found.scoring,
    )


@pages.get("/rooms/<code>/passes")
def pass_sheet(code: str) -> str:
    """Shows the host the passes to print, or with `member` only that one's."""
    found, member_id = codes.load_hosted(code), request.args.get("member", type=int)
    wanted = [each for each in passes.list_passes(found) if member_id in (None, each["id"])]
    cards = in_slices({**each, "link": link_document(each["url"])} for each in wanted)
    return render_template("rooms/passes.html", room=found, cards=list(chain.from_iterable(cards)))
