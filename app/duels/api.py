"""The API for a duel's seats, invites and names."""

from pydantic import Field

from app.accounts.login import current_player
from app.core import limits
from app.core.links import Link, link_document
from app.core.problems import Problem
from app.core.site import current_site
from app.duels import matches, series
from app.plays import referee
from app.plays.documents import PlayDocument, play_document
from app.plays.loading import load_own_play
from app.rules.messages import Message
from app.web.api import RequestBody, api_blueprint, returns
from app.web.context import public_link

api = api_blueprint("duels")


class NewDuelName(RequestBody):
    nickname: str | None = Field(
        default=None,
        max_length=256,
        description="By default the caller's last, their username, or a generated one.",
    )


class Presence(RequestBody):
    away: bool


@api.put("/plays/<play_id>/presence")
@returns(PlayDocument)
def set_presence(play_id: str, json: Presence) -> PlayDocument:
    """Keep a match that waits for a second player from starting while you are away."""
    player = current_player()
    play = load_own_play(play_id, player)
    assert player is not None
    current_site.throttle.count_in_worker(limits.PLAYS_PER_PLAYER, player.id)
    play = referee.update_with_retry(
        play.id, lambda change: matches.set_away(change, player.id, json.away), play
    )
    return play_document(play, player)


@api.delete("/plays/<play_id>/seats/<int:seat>")
@returns(PlayDocument)
def give_up_seat(play_id: str, seat: int) -> PlayDocument:
    """Give a seat up. The match waits for somebody else, or ends if nobody is left."""
    player = current_player()
    return play_document(matches.give_up_seat(play_id, player, seat), player)


@api.get("/plays/<play_id>/invite")
@returns(Link)
def get_invite(play_id: str) -> Link:
    """Get the link that gives a free seat to another browser."""
    player = current_player()
    play = load_own_play(play_id, player)
    if not matches.may_invite(play, player):
        raise Problem(404, "no_invite", Message("You cannot invite anybody to this play."))
    return link_document(public_link(f"/play/{play.game}?play={play.id}&invite={play.invite}"))


@api.post("/plays/<play_id>/house")
@returns(PlayDocument)
def call_house(play_id: str) -> PlayDocument:
    """Give the free seat to the house opponent. A half-played match gives way to a new one."""
    player = current_player()
    play = referee.update_own_play(play_id, player, matches.seat_house)
    return play_document(matches.latest_match(play), player)


@api.get("/plays/<play_id>/players")
@returns(series.Contestants)
def get_contestants(play_id: str) -> series.Contestants:
    """Get the nicknames of a duel's players, and their tally of wins."""
    return series.describe_contestants(load_own_play(play_id, current_player()))


@api.put("/plays/<play_id>/nickname")
@returns(series.Contestants)
def set_duel_nickname(play_id: str, json: NewDuelName) -> series.Contestants:
    """Take a nickname for this match and its rematches. It lasts a day."""
    player = current_player()
    play = load_own_play(play_id, player)
    assert player is not None
    current_site.throttle.count_in_worker(limits.PLAYS_PER_PLAYER, player.id)
    matches.refuse_in_contest(play)
    series.rename(play, player, json.nickname)
    return series.describe_contestants(play)
