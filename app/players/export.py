"""Writes everything that the site holds about an account as JSON, a few rows at a time."""

import base64
from collections.abc import Iterator, Sequence
from typing import Any

from flask import Response
from sqlalchemy import Select, select

from app.catalogue import current_games
from app.db import db
from app.models import (
    DuelName,
    Identity,
    Picture,
    Play,
    Player,
    Result,
    Room,
    RoomMember,
    Save,
    Song,
)
from app.plays import log, saves
from app.plays.documents import play_document
from app.rooms.codes import find_member
from app.rooms.history import scores_of
from app.songs.library import find_song
from app.web.long_responses import long_response, stream_json

FORMAT = 1
BATCH_SIZE = 100


def export_response(account: Player, filename: str) -> Response:
    response = long_response(export_account(account))
    response.headers["Content-Disposition"] = f'attachment; filename="{filename}"'
    return response


def export_account(account: Player) -> Iterator[str]:
    """Yields the document in small pieces."""
    saved = [saves.find_save(account, game) for game in current_games.values()]
    of_games_off = select(Play).join(Save).where(Save.player_id == account.id, ~Play.has_rules())
    head: dict[str, object] = {
        "format": FORMAT,
        "username": account.username,
        "created_ms": account.created_ms,
        "active_ms": account.active_ms,
        "is_private": account.is_private,
        "alias": account.alias,
        "language": account.language,
        "identities": [
            {"issuer": each.issuer, "subject": each.subject}
            for each in db.session.scalars(select(Identity).filter_by(player_id=account.id))
        ],
        "nicknames": [
            nickname
            for model in (DuelName, RoomMember)
            for nickname in db.session.scalars(
                select(model.nickname).filter_by(player_id=account.id)
            )
        ],
        "saves": {
            play.game: play.id for play in (*db.session.scalars(of_games_off), *saved) if play
        },
    }
    lists = {
        "scores": _scores(account),
        "pictures": _pictures(account),
        "songs": _songs(account),
        "rooms": _rooms(account),
        "plays": (_describe(play, account) | {"moves": _moves(play)} for play in _plays(account)),
    }
    yield from stream_json(head | lists)


def _batches(keys: Select[Any]) -> Iterator[Sequence[Any]]:
    found = db.session.scalars(keys).all()
    return (found[start : start + BATCH_SIZE] for start in range(0, len(found), BATCH_SIZE))


def _scores(account: Player) -> Iterator[object]:
    own = select(Result).filter_by(player_id=account.id).order_by(Result.earned_ms)
    for play_ids in _batches(own.with_only_columns(Result.play_id)):
        wanted = select(Result).where(Result.play_id.in_(play_ids)).order_by(Result.earned_ms)
        for result in db.session.scalars(wanted):
            if result.player_id == account.id:
                names = ("game", "mode", "variant", "daily", "score", "earned_ms")
                yield {name: getattr(result, name) for name in names} | {"play": result.play_id}


def _plays(account: Player) -> Iterator[Play]:
    for ids in _batches(select(Play.id).where(Play.held_by(account.id)).order_by(Play.created_ms)):
        yield from db.session.scalars(
            select(Play).where(Play.id.in_(ids)).order_by(Play.created_ms)
        )


def _moves(play: Play) -> Iterator[object]:
    for entry in log.read_log(play):
        yield {"seat": entry.seat, "at_ms": entry.at_ms, "move": entry.fields}


def _describe(play: Play, account: Player) -> dict[str, object]:
    """Describes a play. Without its rules, a retired one has no view."""
    if not play.is_retired:
        return dict(play_document(play, account))
    names = ("id", "game", "mode", "turn", "status", "score", "created_ms", "daily")
    return {name: getattr(play, name) for name in names}


def _pictures(account: Player) -> Iterator[object]:
    for picture_id in db.session.scalars(select(Picture.id).filter_by(owner_id=account.id)):
        if picture := db.session.get(Picture, picture_id):
            yield {"id": picture.id, "webp_base64": base64.b64encode(picture.webp).decode()}


def _rooms(account: Player) -> Iterator[object]:
    """Yields the rooms that the account hosts or has joined, without other people's nicknames."""
    joined = select(RoomMember.room_code).filter_by(player_id=account.id)
    wanted = select(Room).where((Room.host_id == account.id) | Room.code.in_(joined))
    for room in db.session.scalars(wanted.order_by(Room.created_ms)).all():
        member = find_member(room, account)
        yield {name: getattr(room, name) for name in ("code", "game", "mode", "created_ms")} | {
            "is_host": room.host_id == account.id,
            "nickname": member and member.nickname,
            "round_scores": member and scores_of(room, member),
        }


def _songs(account: Player) -> Iterator[object]:
    for song_id in db.session.scalars(select(Song.id).filter_by(owner_id=account.id)).all():
        if song := find_song(song_id, account.id):
            yield {name: value for name, value in song.items() if name != "charts"}
