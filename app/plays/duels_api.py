"""Seats, invites and rematches."""

from pydantic import BaseModel, ConfigDict, Field

from app.core import limits
from app.core.links import Link, link
from app.core.problems import Problem
from app.plays import duels, referee
from app.plays.api import shown
from app.plays.change import Change
from app.plays.documents import PlayDocument, may_invite
from app.plays.play import load, load_own, no_such_play
from app.walls import admission
from app.web.api import Api
from app.web.context import address, caller, caller_or_new_guest, public_link, site

api = Api("duels")


class NewSeat(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    invite: str = Field(max_length=256, description="The play's invite, or its wall's join code.")
    seat: int | None = Field(default=None, ge=1, le=2, description="By default, any that is free.")


@api.operation("POST /plays/<play_id>/seats", PlayDocument, body=NewSeat)
def take_seat(play_id: str, body: NewSeat) -> PlayDocument:
    """Take a free seat, in this match or, once it has ended, in the one that followed it."""
    site().throttle.in_worker(limits.PLAYS_BY_ADDRESS, address())
    play = duels.latest_match(site(), load(site(), play_id))
    if not admission.invites(site(), play, body.invite):
        raise no_such_play()
    player = caller_or_new_guest()
    return shown(
        referee.amend(site(), play.id, lambda change: duels.sit(change, player.id, body.seat))
    )


@api.operation("DELETE /plays/<play_id>/seats/<int:seat>", PlayDocument)
def give_up_seat(play_id: str, seat: int) -> PlayDocument:
    """Give a seat up. The match waits for somebody else, or ends if nobody is left."""
    return shown(duels.give_up_seat(site(), play_id, caller(), seat))


@api.operation("GET /plays/<play_id>/invite", Link)
def get_invite(play_id: str) -> Link:
    """The link that gives a free seat to another browser."""
    play = load_own(site(), play_id, caller())
    if not may_invite(play, caller()):
        raise Problem(404, "no_invite", "You cannot invite anybody to this play.")
    return link(public_link(f"/play/{play.game}?play={play.id}&invite={play.invite}"))


@api.operation("POST /plays/<play_id>/house", PlayDocument)
def call_house(play_id: str) -> PlayDocument:
    """Give the free seat to the house opponent."""
    return shown(referee.amend_own(site(), play_id, caller(), duels.call_house))


@api.operation("POST /plays/<play_id>/rematch", PlayDocument)
def rematch(play_id: str) -> PlayDocument:
    """Start the next match now, and get the one that has ended, with its `next_play`."""

    def unless_hosted(change: Change) -> None:
        play = change.play
        if not play.next_play_id and (play.wall_id or not play.invite) and play.rules.seats > 1:
            raise Problem(409, "hosted_by_wall", "A wall starts its next match by itself.")
        duels.rematch(change)

    site().throttle.in_worker(limits.PLAYS_BY_ADDRESS, address())
    return shown(referee.amend_own(site(), play_id, caller(), unless_hosted))
