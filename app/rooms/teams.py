"""A room's teams: filling them evenly, and ranking them by their members' mean."""

import random
from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select
from typing_extensions import TypedDict

from app.accounts.names import name_key
from app.core.i18n import translate
from app.core.problems import Problem, invalid
from app.core.site import now_ms
from app.db import db, transactional
from app.models import Room, RoomMember
from app.rooms.standings import Entry, ranks_of
from app.rooms.storing import lock_room, publish_room
from app.rules.messages import Message

LOOKS = (
    (Message("Red Foxes"), "#ff6b6b", "triangle"),
    (Message("Blue Whales"), "#5aa9ff", "circle"),
    (Message("Yellow Bees"), "#ffd23a", "square"),
    (Message("Green Frogs"), "#3ddc8a", "diamond"),
    (Message("Purple Owls"), "#bb8cff", "star"),
    (Message("Orange Tigers"), "#ff9f45", "hexagon"),
    (Message("Pink Flamingos"), "#ff8fd0", "heart"),
    (Message("Teal Turtles"), "#3fe0e0", "cross"),
)
"""Each team's first name, its colour and its shape."""
MIN_TEAMS, MAX_TEAMS = 2, len(LOOKS)


class TeamLine(TypedDict):
    """A team. `score` is the mean of its members' scores, and `size` their number."""

    id: int
    name: str
    colour: str
    shape: str
    rank: int
    score: float
    size: int


class Team(TeamLine):
    members: list[int]


def rank_teams(room: Room, entries: Sequence[Entry]) -> list[TeamLine]:
    """Lists the teams, best first."""
    sizes, sums = Counter[int | None](), Counter[int | None]()
    for entry in entries if room.teams else ():
        sizes[entry.standing["team"]] += 1
        sums[entry.standing["team"]] += entry.standing["score"]
    means = [sums[team] / (sizes[team] or 1) for team in _ids(room)]
    ranks = ranks_of([(-mean,) for mean in means])
    lines: list[TeamLine] = [
        {
            "id": team,
            "name": name,
            "colour": colour,
            "shape": shape,
            "rank": rank,
            "score": mean,
            "size": sizes[team],
        }
        for team, name, (_, colour, shape), rank, mean in zip(
            _ids(room), room.teams, LOOKS, ranks, means, strict=False
        )
    ]
    return sorted(lines, key=lambda line: line["rank"])


def with_members(lines: Sequence[TeamLine], entries: Sequence[Entry]) -> list[Team]:
    """Adds the ids of each team's members, best first."""
    standings = [entry.standing for entry in entries]
    return [
        {**line, "members": [each["id"] for each in standings if each["team"] == line["id"]]}
        for line in lines
    ]


def first_names(count: int) -> list[str]:
    return [translate(name) for name, _, _ in LOOKS[:count]]


def smallest_team(room: Room) -> int | None:
    """Returns the team that a newcomer joins. None after the bell, or its result would change."""
    if not room.teams or room.status_at(now_ms()) == "ended":
        return None
    present = select(RoomMember.team).filter_by(room_code=room.code, is_removed=False)
    sizes = Counter(db.session.scalars(present))
    return min(_ids(room), key=lambda team: sizes[team])


def place_newcomers(room: Room) -> None:
    """Gives a team to those who came after the bell, once a locked room waits for a round."""
    waiting = select(RoomMember).filter_by(room_code=room.code, is_removed=False, team=None)
    for member in db.session.scalars(waiting.order_by(RoomMember.id)).all() if room.teams else ():
        member.team = smallest_team(room)


def set_count(room: Room, count: int) -> None:
    """Gives a locked room another number of teams, or none, and fills them anew."""
    if count != len(room.teams):
        _require_break(room)
        room.teams = [*room.teams, *first_names(count)[len(room.teams) :]][:count]
        _deal_out(room)


@transactional
def shuffle(code: str) -> Room:
    room = lock_room(code)
    if not room.teams:
        raise Problem(409, "no_teams", Message("This room has no teams."))
    _require_break(room)
    _deal_out(room)
    publish_room(code)
    return room


@transactional
def rename(code: str, team: int, name: str) -> Room:
    """Gives a team a validated name."""
    room = lock_room(code)
    if team not in _ids(room):
        raise Problem(404, "no_such_team", Message("This room has no such team."))
    names = dict(zip(_ids(room), room.teams, strict=True))
    if any(other != team and name_key(names[other]) == name_key(name) for other in names):
        raise Problem(409, "name_taken", Message("Another team has that name."), field="name")
    room.teams = list((names | {team: name}).values())
    publish_room(code)
    return room


def check_team(room: Room, team: int) -> None:
    if team not in _ids(room):
        raise invalid("team", Message("This room has no such team."), "no_such_team")


def _ids(room: Room) -> range:
    return range(1, len(room.teams) + 1)


def _deal_out(room: Room) -> None:
    present = select(RoomMember).filter_by(room_code=room.code, is_removed=False)
    members = list(db.session.scalars(present))
    here = {each.id for each in db.session.scalars(present.where(RoomMember.present_at(now_ms())))}
    random.shuffle(members)
    # Those who are here come first, so that they are spread evenly too.
    members.sort(key=lambda member: member.id not in here)
    for at, member in enumerate(members):
        member.team = at % len(room.teams) + 1 if room.teams else None


def _require_break(room: Room) -> None:
    if room.status_at(now_ms()) == "running":
        raise Problem(409, "round_running", Message("Teams can be made anew only between rounds."))
