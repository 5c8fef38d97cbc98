"""The pages of single sign-on: to the provider and back, and the questions that follow."""

from typing import Any

from flask import (
    Blueprint,
    abort,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from werkzeug.wrappers import Response

from app.accounts import identities, login, oidc, permissions
from app.accounts.login import current_guest, current_player
from app.accounts.oidc import Person
from app.core.i18n import gettext
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.players import access, forms
from app.players.access_forms import handle_access_form, next_path
from app.players.claiming import belongings_of
from app.rules.messages import Message
from app.web.context import client_address

pages = Blueprint("oidc", __name__, url_prefix="/login/oidc")
ANSWER_WITHIN_MS = 10 * 60_000


@pages.before_request
def require_provider() -> None:
    if not current_site.settings.oidc_issuer:
        abort(404)


@pages.errorhandler(Problem)
def explain(problem: Problem) -> Response:
    page = render_template(
        "accounts/provider_error.html", problem=problem, next=url_for("players.home")
    )
    return make_response(page, problem.status)


@pages.get("")
def start() -> Response:
    context = {
        "next": next_path(),
        "keep": bool(request.args.get("keep")) or (current_guest() is None and login.is_kept()),
        "invitation": request.args.get("invitation", "")[:64],
        # Only the account's page sets this, after it has checked the password.
        "link": session.pop("link_account", None) if "link" in request.args else None,
    }
    # The provider may still know whoever logged out here, and would let the next person in as them.
    must_ask = bool(context["link"] or session.get("logged_out"))
    root = current_site.settings.public_origin or request.host_url.rstrip("/")
    return oidc.send_to_provider(root + url_for(".callback"), must_ask, context)


@pages.get("/callback")
def callback() -> Response:
    player = current_player()
    if (context := oidc.read_context()) is None:
        if player and player.is_authenticated:  # It was reloaded, or reached by Back.
            return redirect(url_for("players.home"), 303)
        raise _too_late()
    person = oidc.receive_person()
    session.pop("logged_out", None)
    if context["link"]:
        if player is None or context["link"] != login.player_tag(player):
            raise _too_late()
        identities.link(player, person)
        flash(
            gettext("You can now log in with {provider}.", provider=current_site.settings.oidc_name)
        )
        return redirect(url_for("accounts.own_account"), 303)
    is_known = identities.find_account(person) is not None
    if is_known and not belongings_of(current_guest()):
        caller = access.Caller(client_address(), current_guest(), is_kept=context["keep"])
        login.log_in(access.log_in_as(person, caller))
        return redirect(context["next"], 303)
    if not is_known and not person.is_in_admin_group:
        permissions.check_newcomer(context["invitation"], is_vouched_for=True)
    session["vouched"] = {**context, "person": tuple(person), "at_ms": now_ms()}
    return redirect(url_for(".finish"), 303)


@pages.route("/finish", methods=["GET", "POST"])
def finish() -> Response:
    """Asks a newcomer for a name, and anybody whether the browser's guest was them."""
    vouched: dict[str, Any] | None = session.get("vouched")
    if vouched is None or now_ms() - vouched["at_ms"] > ANSWER_WITHIN_MS:
        if (player := current_player()) and player.is_authenticated:
            return redirect(url_for("players.home"), 303)
        raise _too_late()
    person = Person(*vouched["person"])
    account = identities.find_account(person)
    form = forms.ClaimingForm() if account else forms.NewcomerForm()
    if not form.is_submitted():
        form.keep.data = vouched["keep"]
        if account is None:
            form.username.data = access.suggest_name(person.name)

    def submit(caller: access.Caller) -> Response:
        if account:
            new_session = access.log_in_as(person, caller)
        else:
            caller = caller._replace(invitation=vouched["invitation"])
            new_session = access.sign_up_as(person, form.username.data, caller)
        login.log_in(new_session, keep_guest=not form.wants_claim)
        del session["vouched"]
        return redirect(vouched["next"], 303)

    return handle_access_form(form, submit, "accounts/finish.html", account=account)


def _too_late() -> Problem:
    detail = Message(
        "That log-in took too long, or began in another browser or at another address."
    )
    return Problem(400, "stale_log_in", detail)
