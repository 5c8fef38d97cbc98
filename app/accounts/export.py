"""Everything that the site holds about an account, as JSON, one play at a time."""

import base64
import json
from collections.abc import Iterable, Iterator

from sqlalchemy import select

from app.accounts.sessions import Player
from app.accounts.tables import players
from app.core.site import Site
from app.pictures import album
from app.pictures.tables import pictures
from app.plays import log
from app.plays.documents import play_document
from app.plays.play import find, held_by
from app.plays.tables import plays, saves
from app.scores.tables import results

FORMAT = 1


def export(site: Site, player: Player) -> Iterator[str]:
    own_results = select(results).filter_by(player_id=player.id).order_by(results.c.earned_ms)
    own_saves = select(saves.c.game, saves.c.play_id).filter_by(player_id=player.id)
    head = {
        "format": FORMAT,
        "username": player.username,
        "created_ms": site.db.scalar(select(players.c.created_ms).filter_by(id=player.id)),
        "saves": {row.game: row.play_id for row in site.db.all(own_saves)},
        "scores": [
            {name: getattr(row, name) for name in ("game", "mode", "daily", "score", "earned_ms")}
            | {"play": row.play_id}
            for row in site.db.all(own_results)
        ],
    }
    yield json.dumps(head).removesuffix("}")
    yield from _list("plays", _plays(site, player))
    yield from _list("pictures", _pictures(site, player))
    yield "}\n"


def _list(name: str, items: Iterable[object]) -> Iterator[str]:
    yield f',\n"{name}": ['
    for index, item in enumerate(items):
        yield f"{',' if index else ''}\n{json.dumps(item)}"
    yield "]"


def _plays(site: Site, player: Player) -> Iterator[object]:
    own = select(plays.c.id).where(held_by(player.id)).order_by(plays.c.created_ms)
    for (play_id,) in site.db.all(own):
        if play := find(site, play_id):
            moves = [
                {"seat": entry.seat, "at_ms": entry.at_ms, "move": entry.fields}
                for entry in log.read(site, play)
            ]
            yield {**play_document(site, play, player), "moves": moves}


def _pictures(site: Site, player: Player) -> Iterator[object]:
    for (picture_id,) in site.db.all(select(pictures.c.id).filter_by(owner_id=player.id)):
        webp = album.read(site, picture_id, player)
        yield {"id": picture_id, "webp_base64": base64.b64encode(webp).decode()}
