"""The API for playing with no network: deals fetched ahead, and storing those that were played."""

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from app.accounts.login import run_as_player
from app.catalogue import find_game
from app.core import limits
from app.core.problems import invalid
from app.core.site import current_site
from app.models import Player
from app.offline import tickets
from app.plays.documents import PlayDocument, play_document
from app.rules.messages import Message
from app.web.api import api_blueprint, returns
from app.web.context import client_address

api = api_blueprint("offline")

MAX_DEALS_PER_REQUEST = 16


class OfflineDealsQuery(BaseModel):
    modes: str = Field(max_length=600, description="A mode for each deal, with commas between.")


class OfflineDeals(TypedDict):
    deals: list[tickets.OfflineDeal]


@api.get("/games/<game>/offline-deals")
@returns(OfflineDeals)
def get_offline_deals(game: str, query: OfflineDealsQuery) -> OfflineDeals:
    """Get practice deals to play with no network. Nothing is stored for them."""
    found, modes = find_game(game), query.modes.split(",")
    if not found.is_solo:
        raise invalid(
            "game", Message("{game} is a duel, and cannot be played offline.", game=found.title)
        )
    if len(modes) > MAX_DEALS_PER_REQUEST:
        raise invalid(
            "modes", Message("One request brings at most {most} deals.", most=MAX_DEALS_PER_REQUEST)
        )
    if not set(modes) <= set(found.modes):
        detail = Message(
            "{game} has these modes: {ids}.", game=found.title, ids=", ".join(found.modes)
        )
        raise invalid("modes", detail, "unknown_mode")
    current_site.throttle.count_in_worker(limits.OFFLINE_DEALS_PER_ADDRESS, client_address())
    return {"deals": tickets.deal_ahead(found, modes)}


@api.post("/offline-plays")
@returns(PlayDocument, 201)
def store_offline_play(json: tickets.NewOfflinePlay) -> PlayDocument:
    """Store a deal that was fetched ahead, so that it takes moves. Sending it again is safe."""
    current_site.throttle.count_in_worker(limits.PLAYS_PER_ADDRESS, client_address())
    ticket = tickets.read_ticket(json.ticket)

    def store(player: Player) -> PlayDocument:
        return play_document(tickets.store_play(player, ticket, json), player)

    return run_as_player(store)
