"""A play's log as frames for a page, and who may see it."""

from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import Select, select
from typing_extensions import TypedDict

from app.accounts.permissions import is_administrator
from app.core.problems import Problem
from app.db import db
from app.models import Best, Play, Player, Result
from app.pictures.storage import Picture, picture_document
from app.plays import log, referee
from app.plays.documents import is_deal_live
from app.plays.hooks import is_private, is_sealed
from app.plays.loading import find_play
from app.rules.contract import LogEntry, Status
from app.rules.messages import Message
from app.web.long_responses import stream_json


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
    variant: str | None
    status: Status
    score: int
    ranked: bool
    created_ms: int
    daily: str | None
    players: list[str | None]
    picture: Picture | None
    built_in_picture: str | None
    opening: Mapping[str, Any]
    moves: list[ReplayStep]


def load_watchable(play_id: str, player: Player | None) -> Play:
    """Returns a play whose replay the player may see, or raises 404."""
    play = _find_unless_sealed(play_id)
    if play is None or not may_watch(play, player):
        raise Problem(
            404, "no_such_replay", Message("There is no such replay, or it is not public.")
        )
    return play


def load_beatable(play_id: str, player: Player | None) -> Play:
    """Returns a play that the player may have dealt again by "Beat this", or raises 422."""
    play = _find_unless_sealed(play_id)
    finished = play and play.status != "playing" and play.is_solo
    if not (play and finished and (play.seats_of(player) or is_public(play))):
        detail = Message("There is no such finished play, or it is not public.")
        raise Problem(422, "no_such_rival", detail, field="rival")
    play.catalogue_entry.require_ranked(play.mode, "rival")
    return play


def _find_unless_sealed(play_id: str) -> Play | None:
    play = find_play(play_id)
    if play is None or is_sealed(play):
        return None
    return play if play.closes_ms is None else referee.apply_deadlines(play)


def replay_json(play: Play, player: Player | None) -> Iterator[str]:
    """Yields a `Replay` in small pieces. For others, an unfinished one stops at its last score."""
    is_own, seat = bool(play.seats_of(player)), play.viewing_seat(player)
    rerun = log.rewind(play)
    head: dict[str, object] = {
        "id": play.id,
        "game": play.game,
        "mode": play.mode,
        "variant": play.variant or None,
        "status": play.status,
        "score": play.score,
        "ranked": play.is_ranked,
        "created_ms": play.created_ms,
        "daily": play.daily,
        "players": player_names(play),
        "picture": picture_document(play.picture_id) if play.picture_id and is_own else None,
        "built_in_picture": play.built_in_picture,
        "opening": _view(rerun, 0, seat),
    }
    is_cut = play.status == "playing" and not is_own
    length = None
    if is_cut:
        for _, earned in log.replay_entries(counted := rerun.copy(), log.read_log(play)):
            length = counted.logged if earned and not counted.unranked else length
            yield ""  # Lets the caller pause.
    yield from stream_json(head | {"moves": _steps(play, rerun, length, seat)})


def _steps(play: Play, rerun: Play, length: int | None, seat: int) -> Iterator[ReplayStep]:
    """Yields each step, or only the first `length`, of which the last gives nothing away."""
    view = _view(rerun, 0, seat)
    for entry, _ in log.replay_entries(rerun, log.read_log(play)):
        if rerun.logged == length:
            rerun.state = play.rules.without_spoilers(rerun.state)
        before, view = view, _view(rerun, entry.at_ms, seat)
        # What an opponent did out of sight, such as choosing a card, stays so until the end.
        is_opponents = play.status == "playing" and entry.turn is not None and entry.seat != seat
        if is_opponents and _view(rerun, entry.at_ms, entry.seat) != view:
            entry = entry._replace(fields={})
        yield _step(entry, rerun, before, view)
        if rerun.logged == length:
            return


def player_names(play: Play) -> list[str | None]:
    """Returns each seat's public name. In a contest, only the nickname is anybody's business."""
    if play.kind == "contest":
        return [None for _ in play.seats]
    players = [db.session.get(Player, holder) if holder else None for holder in play.holders]
    return [player.public_name if player else None for player in players]


def may_watch(play: Play, player: Player | None) -> bool:
    """Says whether a player may see a replay. An administrator may see any score's, to judge it."""
    if play.seats_of(player) or is_public(play):
        return True
    return is_administrator(player) and _exists(select(Result).filter_by(play_id=play.id))


def is_public(play: Play) -> bool:
    """Says whether anybody with the link may see the play's replay."""
    if is_deal_live(play) or is_private(play) or (play.is_solo and not _is_score_shown(play)):
        return False
    return play.status != "playing" or _exists(select(Best).filter_by(play_id=play.id))


def _is_score_shown(play: Play) -> bool:
    return _exists(select(Play).where(Play.id == play.id, Play.score_is_shown()))


def _exists(rows: Select[Any]) -> bool:
    return bool(db.session.scalar(select(rows.exists())))


def _view(play: Play, at_ms: int, seat: int) -> Mapping[str, Any]:
    return play.rules.replay_view(play.state, play.moment(at_ms, seat))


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
