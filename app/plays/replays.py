"""A play's log as frames for a page, and who may see it."""

import time
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select
from typing_extensions import TypedDict

from app.core.problems import Problem
from app.db import db
from app.models import Best, Play, Player
from app.pictures.storage import Picture, picture_document
from app.plays import log
from app.plays.loading import find_play
from app.rules.contract import LogEntry, Status
from app.scores.periods import is_daily_open

STEPS_BETWEEN_YIELDS = 100


class ReplayStep(TypedDict):
    """One move of a replay. `changes` has the fields of the view that differ afterwards.

    A move of the server's own, such as a deadline, reads `{"event": kind}`.
    """

    at_ms: int
    seat: int
    move: dict[str, Any]
    changes: dict[str, Any]
    score: int
    status: Status


class Replay(TypedDict):
    """A whole play. `players` has a name for each seat, or null for a guest or the house."""

    id: str
    game: str
    mode: str
    status: Status
    score: int
    ranked: bool
    created_ms: int
    daily: str | None
    players: list[str | None]
    picture: Picture | None
    opening: Mapping[str, Any]
    moves: list[ReplayStep]


def load_watchable(play_id: str, player: Player | None) -> Play:
    """Returns a play whose replay the player may see, or raises 404."""
    play = find_play(play_id)
    if play is None or not (play.seats_of(player) or _is_public(play)):
        raise Problem(404, "no_such_replay", "There is no such replay, or it is not public.")
    return play


def load_beatable(play_id: str, player: Player | None) -> Play:
    """Returns a play that the player may have dealt again by "Beat this", or raises 422."""
    play = find_play(play_id)
    finished = play and play.status != "playing" and play.is_solo
    if not (play and finished and (play.seats_of(player) or _is_public(play))):
        detail = "There is no such finished play, or it is not public."
        raise Problem(422, "no_such_rival", detail, field="rival")
    return play


def replay_document(play: Play, player: Player | None) -> Replay:
    """Replays a play. For others, an unfinished one stops at its last score."""
    is_own = bool(play.seats_of(player))
    rerun = log.rewind(play)
    opening = view = _view(rerun, 0)
    steps: list[ReplayStep] = []
    last_score = None
    for entry, earned in log.replay_entries(rerun, log.read_log(play)):
        if earned:
            last_score = (len(steps), entry, rerun.copy(), view)
        before, view = view, _view(rerun, entry.at_ms)
        steps.append(_step(entry, rerun, before, view))
        if len(steps) % STEPS_BETWEEN_YIELDS == 0:
            time.sleep(0.001)  # Other requests of this worker get a turn.
    if play.status == "playing" and not is_own and last_score:
        index, entry, then, before = last_score
        then.state = play.rules.without_spoilers(then.state)
        steps[index:] = [_step(entry, then, before, _view(then, entry.at_ms))]
    return {
        "id": play.id,
        "game": play.game,
        "mode": play.mode,
        "status": play.status,
        "score": play.score,
        "ranked": play.unranked is None,
        "created_ms": play.created_ms,
        "daily": play.daily,
        "players": player_names(play),
        "picture": picture_document(play.picture_id) if play.picture_id and is_own else None,
        "opening": opening,
        "moves": steps,
    }


def player_names(play: Play) -> list[str | None]:
    """Returns each seat's public name."""
    players = [db.session.get(Player, holder) if holder else None for holder in play.holders]
    return [player.public_name if player else None for player in players]


def _is_public(play: Play) -> bool:
    if is_daily_open(play.daily):
        return False
    on_a_board = select(Best.play_id).filter_by(play_id=play.id).limit(1)
    return play.status != "playing" or db.session.scalar(on_a_board) is not None


def _view(play: Play, at_ms: int) -> Mapping[str, Any]:
    return play.rules.replay_view(play.state, play.moment(at_ms))


def _step(
    entry: LogEntry, play: Play, before: Mapping[str, Any], after: Mapping[str, Any]
) -> ReplayStep:
    return {
        "at_ms": entry.at_ms,
        "seat": entry.seat,
        "move": entry.fields,
        "changes": {name: value for name, value in after.items() if before.get(name) != value},
        "score": play.score,
        "status": play.status,
    }
