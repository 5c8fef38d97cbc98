"""What the forms that log somebody in share: the question about a guest, and where to go next."""

import re
from collections.abc import Callable
from typing import Any

from flask import flash, request, url_for
from werkzeug.wrappers import Response

from app.accounts import login
from app.accounts.login import current_guest, current_player
from app.core.i18n import translate
from app.core.problems import Problem
from app.players import access, forms
from app.players.claiming import belongings_of, count_ranked, ranked_dailies_of
from app.rules.messages import Message
from app.web.context import client_address
from app.web.forms import handle_form, request_key

# Browsers read a backslash as a slash and drop tabs, so either could hide "//other.site".
LOCAL_PATH = re.compile(r"/(?!/)[!-\[\]-~]{0,500}")
GUEST_CHANGED = Message(
    "A guest has played here since this page was opened. Say whether that was you."
)
DAILY_TAKEN = Message(
    "Your account had already played that daily challenge, so your game as a guest is now practice."
)


def handle_access_form(
    form: forms.ClaimingForm,
    submit: Callable[[access.Caller], Response],
    template: str,
    **context: Any,
) -> Response:
    def on_submit() -> Response:
        if belongings and (not form.claim.raw_data or is_for_somebody_else()):
            form.claim.raw_data = []
            raise Problem(422, "claim_needed", GUEST_CHANGED)
        guest = current_guest() if form.wants_claim else None
        dailies = ranked_dailies_of(guest)
        response = submit(
            access.Caller(client_address(), guest, request_key(), form.keep.data, invitation())
        )
        if count_ranked(dailies) < len(dailies):
            flash(translate(DAILY_TAKEN))
        return response

    belongings = belongings_of(current_guest())
    # A result card's link names its player. Anybody else may be the next person at this computer.
    is_own = request.args.get("guest") == login.player_tag(current_player())
    context |= {"next": next_path(), "belongings": belongings, "is_own": is_own}
    return handle_form(form, on_submit, template, **context)


def is_for_somebody_else() -> bool:
    """Says whether the page that sent this request was shown to another player."""
    return request.values.get("player") not in (None, login.player_tag(current_player()))


def next_path() -> str:
    """Returns where the form was asked to lead, if that is on this site."""
    wanted = request.values.get("next", "")
    return wanted if LOCAL_PATH.fullmatch(wanted) else url_for("players.home")


def invitation() -> str:
    return request.values.get("invitation", "")[:64]
