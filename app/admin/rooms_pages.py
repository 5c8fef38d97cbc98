"""The pages that list the site's rooms, and show one with its members."""

from flask import Blueprint, render_template, url_for
from werkzeug.wrappers import Response

from app.accounts.login import current_account
from app.admin import rooms
from app.admin.forms import ID, done
from app.core.paging import Paging
from app.core.site import now_ms
from app.db import db
from app.models import Player
from app.rooms.documents import room_document
from app.rooms.results import results_csv, results_workbook
from app.rules.messages import Message
from app.web.bodies import read_query

pages = Blueprint("rooms", __name__, url_prefix="/rooms")


@pages.get("")
def index() -> str:
    found = rooms.list_rooms(read_query(Paging))
    return render_template("admin/rooms.html", found=found, at_ms=now_ms())


@pages.get("/<code>")
def show(code: str) -> str:
    room = rooms.load_room(code)
    host = db.session.get(Player, room.host_id)
    return render_template("admin/room.html", room=room_document(room, now_ms()), host=host)


@pages.get("/<code>/results.xlsx")
def download(code: str) -> Response:
    return results_workbook(rooms.load_room(code))


@pages.get("/<code>/results.csv")
def download_csv(code: str) -> Response:
    return results_csv(rooms.load_room(code))


@pages.post("/<code>/end")
def end_round(code: str) -> Response:
    rooms.end_round(current_account(), rooms.load_room(code))
    return done(Message("The round has ended."), url_for(".show", code=code))


@pages.post(f"/<code>/members/<{ID}:member_id>/remove")
def remove_member(code: str, member_id: int) -> Response:
    rooms.remove_member(current_account(), rooms.load_room(code), member_id)
    return done(Message("Removed. The nickname stays taken."), url_for(".show", code=code))


@pages.post("/<code>/delete")
def delete(code: str) -> Response:
    rooms.delete(current_account(), rooms.load_room(code))
    return done(Message("Deleted room {code}.", code=code), url_for(".index"))
