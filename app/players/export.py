"""Writes everything that the site holds about an account as JSON, one play at a time."""

import base64
import json
from collections.abc import Iterable, Iterator

from sqlalchemy import select

from app.db import db
from app.models import Picture, Play, Player, Result, Save
from app.plays import log
from app.plays.documents import play_document

FORMAT = 1


def export_account(account: Player) -> Iterator[str]:
    """Yields the document in pieces."""
    results = select(Result).filter_by(player_id=account.id).order_by(Result.earned_ms)
    saves = select(Save).filter_by(player_id=account.id)
    head = {
        "format": FORMAT,
        "username": account.username,
        "created_ms": account.created_ms,
        "saves": {save.game: save.play_id for save in db.session.scalars(saves)},
        "scores": [_score(result) for result in db.session.scalars(results)],
    }
    yield json.dumps(head).removesuffix("}")
    yield from _json_list("plays", _plays(account))
    yield from _json_list("pictures", _pictures(account))
    yield "}\n"


def _json_list(name: str, items: Iterable[object]) -> Iterator[str]:
    yield f',\n"{name}": ['
    for index, item in enumerate(items):
        yield f"{',' if index else ''}\n{json.dumps(item)}"
    yield "]"


def _score(result: Result) -> dict[str, object]:
    names = ("game", "mode", "daily", "score", "earned_ms")
    return {name: getattr(result, name) for name in names} | {"play": result.play_id}


def _plays(account: Player) -> Iterator[object]:
    own = select(Play.id).where(Play.held_by(account.id)).order_by(Play.created_ms)
    for play_id in db.session.scalars(own):
        if play := db.session.get(Play, play_id):
            moves = [
                {"seat": entry.seat, "at_ms": entry.at_ms, "move": entry.fields}
                for entry in log.read_log(play)
            ]
            document = _retired_play(play) if play.is_retired else play_document(play, account)
            yield {**document, "moves": moves}


def _retired_play(play: Play) -> dict[str, object]:
    """Describes a play as far as that is possible without its rules."""
    names = ("id", "game", "mode", "turn", "status", "score", "created_ms", "daily")
    return {name: getattr(play, name) for name in names}


def _pictures(account: Player) -> Iterator[object]:
    for picture_id in db.session.scalars(select(Picture.id).filter_by(owner_id=account.id)):
        if picture := db.session.get(Picture, picture_id):
            yield {"id": picture.id, "webp_base64": base64.b64encode(picture.webp).decode()}
