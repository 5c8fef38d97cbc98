"""Dealing, moving, saving and replaying."""

from flask import Response, request
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from app.catalogue import GAMES, find_game
from app.core import limits
from app.core.paging import Paging
from app.core.problems import invalid
from app.core.watching import Sight
from app.plays import daily, dealing, duels, referee, replays, saves
from app.plays.change import Change, play_topic
from app.plays.documents import PlayDocument, play_document
from app.plays.play import Play, find_all, newest_of
from app.plays.tables import plays
from app.rules.contract import Status
from app.walls import admission
from app.web import streams
from app.web.api import Api
from app.web.context import account, address, caller, caller_or_new_guest, site

api = Api("plays")
LONGEST_IDEMPOTENCY_KEY = 255
IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "The same key gets the same play.",
    "schema": {"type": "string", "maxLength": LONGEST_IDEMPOTENCY_KEY},
}


class GameEntry(TypedDict):
    id: str
    title: str
    modes: list[str]
    seats: int
    daily_mode: str | None


class Catalogue(TypedDict):
    games: list[GameEntry]


class PlaysQuery(Paging):
    game: str | None = Field(default=None, max_length=32)
    status: Status | None = None


class PlayQuery(BaseModel):
    invite: str | None = Field(default=None, max_length=256, description="Lets a non-player look.")


class PlayList(TypedDict):
    plays: list[PlayDocument]
    next_page: int | None


class NewSave(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    play: str = Field(max_length=64)


def shown(play: Play) -> PlayDocument:
    return play_document(site(), play, caller())


@api.operation("GET /games", Catalogue)
def list_games() -> Catalogue:
    """The games. The first mode of each is its default."""
    return {
        "games": [
            {
                "id": game.id,
                "title": game.title,
                "modes": list(game.modes),
                "seats": game.rules.seats,
                "daily_mode": game.daily_mode,
            }
            for game in GAMES.values()
        ]
    }


@api.operation(
    "POST /plays",
    PlayDocument,
    status=201,
    body=dealing.NewPlay,
    more={"parameters": [IDEMPOTENCY_KEY]},
)
def create_play(body: dealing.NewPlay) -> PlayDocument:
    """Deal a play. A caller with no cookie becomes a guest."""
    key = request.headers.get("Idempotency-Key") or None
    if key and len(key) > LONGEST_IDEMPOTENCY_KEY:
        raise invalid(
            "Idempotency-Key", f"Idempotency-Key: at most {LONGEST_IDEMPOTENCY_KEY} characters."
        )
    site().throttle.in_worker(limits.PLAYS_BY_ADDRESS, address())
    wall_id = admission.wall_for(site(), dealing.checked_game(body), body.wall)
    return shown(dealing.create(site(), caller_or_new_guest(), body, wall_id, key))


@api.operation("GET /plays", PlayList, query=PlaysQuery)
def list_plays(query: PlaysQuery) -> PlayList:
    """The caller's plays, newest first."""
    game = find_game(query.game, 422) if query.game else None
    player = caller()
    if player is None:
        return {"plays": [], "next_page": None}
    wanted = newest_of(player.id).offset(query.offset).limit(query.per_page + 1)
    if game:
        wanted = wanted.where(plays.c.game == game.id)
    if query.status:
        wanted = wanted.where(plays.c.status == query.status)
    found = [referee.up_to_date(site(), play) for play in find_all(site(), wanted)]
    listed = [
        shown(play) for play in found[: query.per_page] if query.status in (None, play.status)
    ]
    return {"plays": listed, "next_page": query.next_page(len(found))}


@api.operation("GET /plays/<play_id>", PlayDocument, query=PlayQuery)
def get_play(play_id: str, query: PlayQuery) -> PlayDocument:
    """A play."""
    play = admission.visible_play(site(), play_id, caller(), query.invite)
    return shown(admission.brought_up_to_date(site(), play))


@api.operation(
    "GET /plays/<play_id>/events", PlayDocument, query=PlayQuery, media_type=streams.MEDIA_TYPE
)
def watch_play(play_id: str, query: PlayQuery) -> Response:
    """A play now, and after every change."""
    running, player = site(), caller()
    admission.visible_play(running, play_id, player, query.invite)

    def look() -> Sight:
        play = admission.visible_play(running, play_id, player, query.invite)
        play = admission.brought_up_to_date(running, play)
        rematch_ms = duels.rematch_due_ms(play) or 0
        next_ms = rematch_ms if rematch_ms > running.clock() else play.deadline_ms()
        return Sight(play.revision, lambda: play_document(running, play, player), next_ms)

    return streams.stream(play_topic(play_id), look)


@api.operation("POST /plays/<play_id>/moves", PlayDocument, body=referee.Moves)
def make_moves(play_id: str, body: referee.Moves) -> PlayDocument:
    """Make moves. They are stored before the answer, and sending them again is safe."""
    running, player = site(), caller()
    return play_document(running, referee.submit(running, play_id, player, body), player)


@api.operation("POST /plays/<play_id>/leave", PlayDocument)
def leave_play(play_id: str) -> PlayDocument:
    """Give a play up. One that has ended stays as it is."""
    return shown(referee.amend_own(site(), play_id, caller(), Change.leave))


@api.operation("GET /plays/<play_id>/replay", replays.Replay)
def get_replay(play_id: str) -> replays.Replay:
    """The opening and every move."""
    site().throttle.in_worker(limits.REPLAYS_BY_ADDRESS, address())
    return replays.replay(site(), replays.watchable(site(), play_id, caller()), caller())


@api.operation("PUT /saves/<game>", PlayDocument, body=NewSave)
def put_save(game: str, body: NewSave) -> PlayDocument:
    """Make a play the caller's save of its game."""
    found = find_game(game)
    return shown(saves.put(site(), account("save a game"), found, body.play))


@api.operation("GET /saves/<game>", PlayDocument)
def get_save(game: str) -> PlayDocument:
    """The caller's saved play of a game."""
    found = find_game(game)
    return shown(saves.get(site(), account("load a game"), found))


@api.operation("GET /daily", daily.Today)
def get_daily() -> daily.Today:
    """Today's challenges, and the caller's streak."""
    return daily.today(site(), caller())
