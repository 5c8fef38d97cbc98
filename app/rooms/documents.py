"""A room as the API shows it."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.models import Room
from app.models.rooms import RoomStatus, Scoring
from app.rooms import plans, rounds, teams
from app.rooms.knockout.documents import BracketMatch, bracket_document
from app.rooms.standings import Entry, RoomStanding, rank_members

PODIUM_SIZE = 3


class RoomClock(TypedDict):
    """Both are null until the host starts the round. `starts_in_ms` is its countdown.

    A knockout has `now_ms`, the server's time, to count its waits down by.
    """

    starts_in_ms: int | None
    ends_in_ms: int | None
    now_ms: NotRequired[int]


class RoomHead(TypedDict):
    """`is_final` turns true two seconds after the bell, when the last moves are in.

    `round_seconds` is the time that this round starts with, which a warm-up shortens. While it is
    `paused`, its status stays `running` and its clock stands still. `given_back_ms` is what outages
    have added to it. `lineup` has the rounds that are planned after it. Only a knockout has a
    `bracket`.
    """

    code: str
    title: str
    scoring: Scoring
    keep: bool
    show_everybody: bool
    game: str
    mode: str
    variant: str | None
    seconds: int
    extra_seconds: int
    round_seconds: int
    given_back_ms: int
    round: int
    warm_up: bool
    paused: bool
    lineup: list[plans.Plan]
    status: RoomStatus
    is_final: bool
    locked: bool
    expires_ms: int
    members: int
    winning_play: str | None
    bracket: NotRequired[list[list[BracketMatch]]]


class ScreenFields(RoomHead):
    standings: list[RoomStanding]
    teams: list[teams.Team]


class RoomDocument(ScreenFields, RoomClock):
    """A room. `winning_play` is the winner's best, once the round is final.

    With points, it is the best of this round's winner.
    """


class MemberFields(RoomHead):
    podium: list[RoomStanding]
    teams: list[teams.TeamLine]


class Membership(MemberFields, RoomClock):
    """A room as one member sees it. `me` is null if the caller is no longer a member."""

    me: RoomStanding | None


def room_clock(room: Room, at_ms: int) -> RoomClock:
    if room.starts_ms is None or room.ends_ms is None:
        return {"starts_in_ms": None, "ends_in_ms": None}
    clock: RoomClock = {
        "starts_in_ms": max(0, room.starts_ms - at_ms),
        "ends_in_ms": max(0, room.ends_ms - max(at_ms, room.resumes_ms)),
    }
    if room.bracket:
        clock["now_ms"] = at_ms
    return clock


def room_head(room: Room, entries: list[Entry], at_ms: int) -> RoomHead:
    is_final = room.is_final_at(at_ms)
    head: RoomHead = {
        "code": room.code,
        "title": room.title,
        "scoring": room.scoring,
        "keep": room.is_kept,
        "show_everybody": room.shows_everybody,
        "game": room.game,
        "mode": room.mode,
        "variant": room.variant or None,
        "seconds": room.seconds,
        "extra_seconds": room.extra_seconds,
        "round_seconds": rounds.length_of(room),
        "given_back_ms": room.given_back_ms,
        "round": room.round,
        "warm_up": room.is_warm_up,
        "paused": room.is_paused_at(at_ms),
        "lineup": plans.coming_rounds(room),
        "status": room.status_at(at_ms),
        "is_final": is_final,
        "locked": room.is_locked,
        "expires_ms": room.expires_ms,
        "members": len(entries),
        "winning_play": _winning_play(room, entries) if is_final and not room.is_warm_up else None,
    }
    if room.is_knockout:
        names = {entry.standing["id"]: entry.standing["nickname"] for entry in entries}
        head["bracket"] = bracket_document(room, names)
    return head


def screen_fields(room: Room, entries: list[Entry], at_ms: int) -> ScreenFields:
    return {
        **room_head(room, entries, at_ms),
        "standings": [entry.standing for entry in entries],
        "teams": teams.with_members(teams.rank_teams(room, entries), entries),
    }


def member_fields(room: Room, entries: list[Entry], at_ms: int) -> MemberFields:
    best = entries[:PODIUM_SIZE] if room.is_final_at(at_ms) and not room.is_warm_up else []
    if best:  # A rank can be shared, as third place is after a knockout's semi-finals.
        best += [entry for entry in entries[PODIUM_SIZE:] if entry.standing["rank"] <= PODIUM_SIZE]
    return {
        **room_head(room, entries, at_ms),
        "podium": [entry.standing for entry in best if entry.standing["score"]],
        "teams": teams.rank_teams(room, entries),
    }


def room_document(room: Room, at_ms: int) -> RoomDocument:
    return {**screen_fields(room, rank_members(room), at_ms), **room_clock(room, at_ms)}


def membership_document(room: Room, player_id: int, at_ms: int) -> Membership:
    entries = rank_members(room)
    me = next((entry.standing for entry in entries if entry.player_id == player_id), None)
    return {**member_fields(room, entries, at_ms), **room_clock(room, at_ms), "me": me}


def _winning_play(room: Room, entries: list[Entry]) -> str | None:
    if room.scoring == "points":
        winners = (entry.tally for entry in entries if entry.standing["round_rank"] == 1)
    else:
        winners = (entry.total for entry in entries)
    return next((tally.best_play for tally in winners), None)
