"""The page for the name filter, its word lists, and the names that were removed."""

from flask import Blueprint, request, url_for
from pydantic import Field
from sqlalchemy import select
from werkzeug.wrappers import Response

from app.accounts.login import current_account
from app.accounts.options import read_options
from app.accounts.rude_names import is_rude
from app.admin import players, site_options
from app.admin.forms import WordsForm, done
from app.admin.site_options import WordList
from app.core.paging import Paging
from app.models import RemovedName
from app.rules.messages import Message
from app.web.bodies import read_query
from app.web.forms import handle_form

pages = Blueprint("names", __name__, url_prefix="/names")
WORD_LIST = "/<any(blocked, allowed):which>"


class NamesQuery(Paging):
    name: str = Field(default="", max_length=100, description="A name to try on the filter.")


@pages.get("")
@pages.route(WORD_LIST, methods=["GET", "POST"])
def show(which: WordList = "blocked") -> Response:
    """Shows the page. A POST adds words to one of the lists."""
    query, options, form = read_query(NamesQuery), read_options(), WordsForm()

    def add_words() -> Response:
        site_options.add_words(current_account(), which, form.words.data or "")
        return done(
            Message("Added to the blocked words.")
            if which == "blocked"
            else Message("Added to the allowed words."),
            url_for(".show"),
        )

    shown = select(RemovedName).where(RemovedName.name != "")
    blank = WordsForm(formdata=None)
    return handle_form(
        form,
        add_words,
        "admin/names.html",
        forms={"blocked": blank, "allowed": blank, which: form},
        options=options,
        tried=query.name,
        is_refused=bool(query.name) and is_rude(query.name, options),
        removed=query.paginate(shown.order_by(RemovedName.removed_ms.desc())),
    )


@pages.post(f"{WORD_LIST}/remove")
def remove_word(which: WordList) -> Response:
    site_options.remove_word(current_account(), which, request.form.get("word", ""))
    return done(
        Message("Removed from the blocked words.")
        if which == "blocked"
        else Message("Removed from the allowed words."),
        url_for(".show"),
    )


@pages.post("/filter/<any(on, off):state>")
def set_filter(state: str) -> Response:
    site_options.set_filter(current_account(), state == "on")
    return done(
        Message("The filter is on.") if state == "on" else Message("The filter is off."),
        url_for(".show"),
    )


@pages.post("/free")
def free() -> Response:
    name = request.form.get("name", "")
    players.free_name(current_account(), name)
    return done(Message("The name can be taken again."), url_for(".show"))
