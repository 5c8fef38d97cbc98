"""The API for what a room's final rounds leave: the report, the workbook, and their deals."""

from typing import Annotated

from flask import Response
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from app.accounts.login import current_player
from app.core import limits
from app.core.site import current_site
from app.plays.documents import PlayDocument, play_document
from app.plays.replays import Replay
from app.rooms import codes, past_deals, report
from app.rooms.results import results_workbook
from app.web.api import api_blueprint, returns
from app.web.context import client_address
from app.web.long_responses import long_response
from app.web.spreadsheets import XLSX

api = api_blueprint("room_reports")
NUMBER = f"int(max={2**31 - 1})"
DEAL_PATH = f"/rooms/<code>/rounds/<{NUMBER}:round_number>/deals/<{NUMBER}:number>"


class ReportQuery(BaseModel):
    round: Annotated[int, Field(ge=1)] | SkipJsonSchema[None] = Field(
        default=None, description="Only this round."
    )
    positions: bool = Field(default=False, description="With each unsolved puzzle's last view.")


@api.get("/rooms/<code>/report")
@returns(report.Report)
def get_report(code: str, query: ReportQuery) -> Response:
    """Get each member's attempts in the rounds that are final. Host only."""
    room = codes.load_hosted(code)
    current_site.throttle.count_in_worker(limits.REPORTS_PER_HOST, room.host_id)
    rounds = report.load_rounds(room, query.round)
    return long_response(report.report_json(room, rounds, query.positions))


@api.get("/rooms/<code>/results.xlsx")
@returns(media_type=XLSX)
def get_workbook(code: str) -> Response:
    """Get the totals, the rounds and the report as a workbook. Host only."""
    return results_workbook(codes.load_hosted(code))


@api.get(DEAL_PATH)
@returns(Replay)
def get_deal(code: str, round_number: int, number: int) -> Replay:
    """Get a final round's deal, as a replay with no moves. For the host and the members."""
    room, player = past_deals.load_joined(code, current_player())
    current_site.throttle.count_in_worker(limits.PLAYS_PER_PLAYER, player.id)
    return past_deals.opening_of(past_deals.deal_again(room, round_number, number))


@api.post(f"{DEAL_PATH}/practice")
@returns(PlayDocument, 201)
def practise_deal(code: str, round_number: int, number: int) -> PlayDocument:
    """Be dealt a final round's deal again, as practice. For the host and the members."""
    room, player = past_deals.load_joined(code, current_player())
    current_site.throttle.count_in_worker(limits.PLAYS_PER_ADDRESS, client_address())
    deal = past_deals.deal_again(room, round_number, number)
    return play_document(past_deals.practise(deal, player), player)


@api.get("/rooms/<code>/members/me/review")
@returns(report.Review)
def get_review(code: str) -> report.Review:
    """Get the deal that beat the caller in the current round, once that is final."""
    room, player = past_deals.load_joined(code, current_player())
    report.load_rounds(room, room.round)
    return report.review_for(room, codes.find_member(room, player))
