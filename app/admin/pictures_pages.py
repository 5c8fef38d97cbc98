"""The pages that list players' uploaded pictures, and remove one."""

from flask import Blueprint, render_template, url_for
from sqlalchemy import delete, select
from sqlalchemy.orm import defer
from werkzeug.wrappers import Response

from app.accounts.login import current_account
from app.admin.forms import done
from app.admin.log import Actor, record
from app.core.paging import Paging
from app.core.problems import Problem
from app.db import db, transactional
from app.models import Picture, Player
from app.rules.messages import Message
from app.web.bodies import read_query

pages = Blueprint("pictures", __name__, url_prefix="/pictures")


@pages.get("")
def index() -> str:
    newest = select(Picture).options(defer(Picture.webp)).order_by(Picture.created_ms.desc())
    found = read_query(Paging).paginate(newest.order_by(Picture.id))
    owners = select(Player).where(Player.id.in_([each.owner_id for each in found.items]))
    by_id = {owner.id: owner for owner in db.session.scalars(owners)}
    return render_template("admin/pictures.html", found=found, owners=by_id)


@pages.get("/<picture_id>")
def show(picture_id: str) -> Response:
    if (picture := db.session.get(Picture, picture_id)) is None:
        raise Problem(
            404, "no_such_picture", Message("There is no such picture. It may have been removed.")
        )
    return Response(picture.webp, mimetype="image/webp")


@pages.post("/<picture_id>/remove")
def remove(picture_id: str) -> Response:
    _remove(current_account(), picture_id)
    return done(Message("The picture is removed."), url_for(".index", page=read_query(Paging).page))


@transactional
def _remove(actor: Actor, picture_id: str) -> None:
    removed = delete(Picture).filter_by(id=picture_id).returning(Picture.owner_id)
    if owner_id := db.session.scalar(removed):
        name = db.session.get_one(Player, owner_id).username
        if name:
            record(actor, "removed a picture of", name, subject_id=owner_id)
        else:
            record(actor, "removed a guest's picture")
