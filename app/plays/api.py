"""The API for moving, listing, saving and replaying."""

from flask import Response
from flask_login import login_required
from pydantic import Field
from typing_extensions import TypedDict

from app.accounts.cookies import session_token
from app.accounts.login import current_account, current_player
from app.catalogue import current_games, find_game
from app.core import limits
from app.core.i18n import translate
from app.core.paging import Paging
from app.core.site import current_site
from app.models import Play
from app.plays import daily, practice, referee, replays, saves
from app.plays.change import Change
from app.plays.documents import PlayDocument, play_document
from app.plays.loading import load_own_play, load_play_and_player
from app.rules.contract import Status
from app.scores.periods import DayQuery
from app.scores.standing import Standing, standing_document
from app.web.api import RequestBody, api_blueprint, returns
from app.web.context import client_address
from app.web.long_responses import long_response

api = api_blueprint("plays")
# Not on the views, where a guest's 401 would come before an unknown game's 404.
_require_account = login_required(current_account)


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


class UnfinishedQuery(Paging):
    mode: str | None = Field(default=None, max_length=32)


class PlayList(TypedDict):
    plays: list[PlayDocument]
    next_page: int | None


class NewSave(RequestBody):
    play: str = Field(max_length=64)


@api.get("/games")
@returns(Catalogue)
def list_games() -> Catalogue:
    """List the games. The first mode of each is its default."""
    return {
        "games": [
            {
                "id": game.id,
                "title": translate(game.title),
                "modes": list(game.modes),
                "seats": game.rules.seats,
                "daily_mode": game.daily_mode,
            }
            for game in current_games.values()
        ]
    }


@api.get("/plays")
@returns(PlayList)
def list_plays(query: PlaysQuery) -> PlayList:
    """List the caller's plays, newest first. Practice with no move is left out."""
    game = find_game(query.game, 422) if query.game else None
    player = current_player()
    if player is None:
        return {"plays": [], "next_page": None}
    wanted = [~practice.IS_UNPLAYED]
    if game:
        wanted.append(Play.game == game.id)
    if query.status:
        wanted.append(Play.status == query.status)
    page = query.paginate(Play.newest_of(player.id, query.offset + query.per_page + 1, *wanted))
    plays = [referee.apply_deadlines(play) for play in page.items]
    listed = [play_document(play, player) for play in plays if query.status in (None, play.status)]
    return {"plays": listed, "next_page": page.next_page}


@api.get("/games/<game>/unfinished")
@returns(PlayList)
def list_unfinished(game: str, query: UnfinishedQuery) -> PlayList:
    """List the caller's games in progress, newest move first."""
    found, player = find_game(game), current_player()
    if not found.is_solo:
        raise saves.no_saves(found)
    mode = query.mode and found.resolve_mode(query.mode)
    if player is None:
        return {"plays": [], "next_page": None}
    page = query.paginate(saves.select_unfinished(player, found, mode))
    listed = [play_document(referee.apply_deadlines(play), player) for play in page.items]
    return {"plays": listed, "next_page": page.next_page}


@api.post("/plays/<play_id>/moves")
@returns(PlayDocument)
def make_moves(play_id: str, json: referee.Moves) -> PlayDocument:
    """Make moves. They are stored before the answer, and sending them again is safe."""
    play, player = load_play_and_player(play_id, session_token())
    document = play_document(referee.submit_moves(play, player, json), player)
    if json.brief and (constant := play.rules.constant_fields):
        document["view"] = {
            name: each for name, each in document["view"].items() if name not in constant
        }
    return document


@api.post("/plays/<play_id>/leave")
@returns(PlayDocument)
def leave_play(play_id: str) -> PlayDocument:
    """Give a play up. One that has ended stays as it is."""
    player = current_player()

    def give_up(change: Change) -> None:
        change.give_up(change.play.viewing_seat(player))

    return play_document(referee.update_own_play(play_id, player, give_up), player)


@api.delete("/plays/<play_id>")
@returns(status=204)
def delete_practice(play_id: str) -> None:
    """Delete one of the caller's unfinished practice plays."""
    practice.discard(load_own_play(play_id, current_player()))


@api.get("/plays/<play_id>/standing")
@returns(Standing)
def get_standing(play_id: str) -> Standing:
    """Get the rank of the score of one of the caller's plays."""
    player = current_player()
    play = load_own_play(play_id, player)
    assert player is not None
    return standing_document(play, player)


@api.get("/plays/<play_id>/replay")
@returns(replays.Replay)
def get_replay(play_id: str) -> Response:
    """Get a play's opening and every move."""
    current_site.throttle.count_in_worker(limits.REPLAYS_PER_ADDRESS, client_address())
    player = current_player()
    return long_response(replays.replay_json(replays.load_watchable(play_id, player), player))


@api.put("/saves/<game>")
@returns(PlayDocument)
def put_save(game: str, json: NewSave) -> PlayDocument:
    """Make a play the caller's save of its game."""
    found, account = find_game(game), _require_account()
    return play_document(saves.save_play(account, found, json.play), account)


@api.get("/saves/<game>")
@returns(PlayDocument)
def get_save(game: str) -> PlayDocument:
    """Get the caller's saved play of a game."""
    found, account = find_game(game), _require_account()
    return play_document(saves.load_save(account, found), account)


@api.get("/daily")
@returns(daily.Today)
def get_daily(query: DayQuery) -> daily.Today:
    """Get the challenges of today or a past day, and the caller's streak."""
    return daily.day_document(current_player(), query.resolve())
