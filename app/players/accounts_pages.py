"""The pages for signing up, logging in and looking after an account."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import (
    Blueprint,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask_login import login_required
from flask_wtf import FlaskForm
from sqlalchemy import select
from werkzeug.wrappers import Response

from app.accounts import credentials, identities, login, permissions
from app.accounts.login import current_account, current_guest, current_player
from app.accounts.names import name_key
from app.catalogue import current_games
from app.core import limits
from app.core.i18n import gettext, translate
from app.core.paging import Paging
from app.core.problems import Problem, invalid
from app.core.site import current_site, now_ms
from app.db.database import StorageUnavailable
from app.models import Result
from app.players import access, export, forms, moderation
from app.players.access_forms import handle_access_form, invitation, is_for_somebody_else, next_path
from app.players.claiming import belongings_of
from app.players.visibility import set_visibility, visibility_of
from app.plays import removal
from app.rules.messages import Message
from app.web.bodies import read_query
from app.web.context import client_address
from app.web.forms import handle_form, request_key

pages = Blueprint("accounts", __name__)
CODE_SHOWN_MS = 15 * 60_000
PLAYER_CHANGED = Message(
    "That page was opened before somebody else logged in here, so nothing was done."
)
SCRIPT_HEADER = "Afterglow-Form"


@pages.after_request
def leave_redirect_to_script(response: Response) -> Response:
    """Tells `forms.js` where to go. `fetch` would follow a redirect, and use up its message."""
    if SCRIPT_HEADER in request.headers and response.status_code in (302, 303):
        return Response(status=204, headers={"Location": response.location})
    return response


@pages.route("/signup", methods=["GET", "POST"])
def sign_up() -> Response:
    # With an invitation a form is judged as it is stored, so that a double click can finish.
    if request.method == "GET" or not invitation():
        try:
            permissions.check_newcomer(invitation(), not current_site.settings.passwords)
        except Problem as problem:
            page = render_template("accounts/closed.html", problem=problem, next=next_path())
            return make_response(page, 403 if request.method == "POST" else 200)
    form = forms.SignUpForm()

    def submit(caller: access.Caller) -> Response:
        new_session, code = access.sign_up(form.username.data, form.password.data, caller)
        login.log_in(new_session, keep_guest=not form.wants_claim)
        return show_recovery_code(code, next_path())

    return handle_access_form(form, submit, "accounts/signup.html", invitation=invitation())


@pages.route("/login", methods=["GET", "POST"])
def log_in() -> Response:
    form = forms.LogInForm()

    def submit(caller: access.Caller) -> Response:
        new_session = access.log_in(form.username.data, form.password.data, caller)
        login.log_in(new_session, keep_guest=not form.wants_claim)
        return redirect(next_path(), 303)

    return handle_access_form(form, submit, "accounts/login.html")


@pages.route("/recover", methods=["GET", "POST"])
def recover() -> Response:
    permissions.require_passwords()
    form = forms.RecoveryForm()

    def submit(caller: access.Caller) -> Response:
        typed = (form.username.data, form.recovery_code.data, form.password.data)
        new_session, code = access.recover(*typed, caller)
        login.log_in(new_session, keep_guest=not form.wants_claim)
        return show_recovery_code(code, next_path())

    return handle_access_form(form, submit, "accounts/recover.html")


@pages.post("/logout")
def log_out() -> Response:
    """Logs out, or for a guest starts afresh. A page of an earlier player logs nobody out."""
    is_stale = False
    with suppress(StorageUnavailable):
        is_stale = bool(current_player()) and is_for_somebody_else()
    if is_stale:
        flash(translate(PLAYER_CHANGED))
    else:
        _log_out()
    return redirect(url_for("players.home"), 303)


@pages.get("/start-afresh")
def start_afresh() -> Response:
    """Asks before a browser forgets its guest, whose games cannot be reached afterwards."""
    if not (belongings := belongings_of(current_guest())):
        return redirect(url_for("players.home"), 303)
    return make_response(render_template("accounts/afresh.html", belongings=belongings))


@pages.get("/account/recovery-code")
@login_required
def recovery_code() -> Response:
    """Shows a new recovery code, until its player goes on or a quarter of an hour has passed."""
    code, player_id, since_ms = session.get("new_code") or ("", None, 0)
    is_current = player_id == current_account().id and now_ms() - since_ms < CODE_SHOWN_MS
    if "done" in request.args or not is_current:
        session.pop("new_code", None)
        return redirect(next_path(), 303)
    return make_response(render_template("accounts/code.html", code=code, next=next_path()))


@pages.route("/account", methods=["GET", "POST"])
@login_required
def own_account() -> Response:
    """Shows the account's page. It has several forms, and `action` says which one was sent."""
    if is_for_somebody_else():
        return _report_player_change()
    is_linked = identities.is_linked(current_account())
    uses_password = bool(current_site.settings.passwords and current_account().password_hash)
    actions: dict[str, tuple[type[FlaskForm], Callable[[Any], Response]]] = {
        "password": (forms.ChangePasswordForm, _change_password),
        "recovery_code": (forms.NewRecoveryCodeForm, _replace_recovery_code),
        "link": (forms.LinkForm, _link),
        "unlink": (forms.LinkForm, _unlink),
        "delete": (
            forms.DeleteAccountForm if uses_password else forms.DeleteByNameForm,
            _delete_account,
        ),
        "visibility": (forms.VisibilityForm, _set_visibility),
        "remove_score": (forms.RemoveScoreForm, _remove_score),
    }
    action = request.form.get("action", "")
    form_class, submit = actions.get(action, actions["password"])
    form = form_class()
    all_forms = {
        name: form if kind is form_class else kind(formdata=None)
        for name, (kind, _) in actions.items()
    }
    scores = read_query(Paging).paginate(
        select(Result)
        .where(Result.player_id == current_account().id, Result.game.in_(current_games))
        .order_by(Result.earned_ms.desc())
    )
    shown = {"forms": all_forms, "scores": scores, "visibility": visibility_of(current_account())}
    return handle_form(
        form,
        lambda: submit(form),
        "accounts/account.html",
        is_linked=is_linked,
        uses_password=uses_password,
        **shown,
    )


@pages.get("/account/export")
@login_required
def export_account() -> Response:
    if is_for_somebody_else():
        return _report_player_change()
    account = current_account()
    current_site.throttle.count_across_site(limits.EXPORTS_PER_PLAYER, account.id)
    return export.export_response(account, "afterglow-account.json")


def _log_out() -> None:
    login.log_out()
    for name in ("new_code", "vouched", "link_account"):
        session.pop(name, None)
    if current_site.settings.oidc_issuer:
        session["logged_out"] = True


def _report_player_change() -> Response:
    flash(translate(PLAYER_CHANGED))
    return redirect(url_for(".own_account"), 303)


def _change_password(form: forms.ChangePasswordForm) -> Response:
    credentials.confirm_password(current_account(), form.password.data, client_address())
    password = form.new_password.data
    login.log_in(credentials.change_password(current_account(), password, login.is_kept()))
    flash(gettext("Your password is changed, and other browsers are logged out."))
    return redirect(url_for(".own_account"), 303)


def _replace_recovery_code(form: forms.NewRecoveryCodeForm) -> Response:
    credentials.confirm_password(current_account(), form.password.data, client_address())
    code = credentials.replace_recovery_code(current_account(), request_key())
    return show_recovery_code(code, url_for(".own_account"))


def _link(form: forms.LinkForm) -> Response:
    credentials.confirm_password(current_account(), form.password.data, client_address())
    session["link_account"] = login.player_tag(current_account())
    return redirect(url_for("oidc.start", link=1), 303)


def _unlink(form: forms.LinkForm) -> Response:
    permissions.require_passwords()
    credentials.confirm_password(current_account(), form.password.data, client_address())
    identities.unlink(current_account())
    flash(gettext("From now on, only your password logs you in."))
    return redirect(url_for(".own_account"), 303)


def _delete_account(form: forms.DeleteAccountForm | forms.DeleteByNameForm) -> Response:
    if isinstance(form, forms.DeleteAccountForm):
        credentials.confirm_password(current_account(), form.password.data, client_address())
    elif name_key(form.username.data) != current_account().name_key:
        raise invalid("username", Message("That is not this account's name."))
    moderation.delete_account(current_account())
    _log_out()
    flash(gettext("Your account and all its data are deleted."))
    return redirect(url_for("players.home"), 303)


def _set_visibility(form: forms.VisibilityForm) -> Response:
    alias = set_visibility(current_account(), form.visibility.data)
    flash(
        gettext("Other players now see you as {alias}.", alias=alias)
        if alias
        else gettext("Saved.")
    )
    return redirect(url_for(".own_account"), 303)


def _remove_score(form: forms.RemoveScoreForm) -> Response:
    removal.remove_score(form.play.data or "", current_account().id)
    flash(gettext("The score is removed."))
    return redirect(url_for(".own_account", page=read_query(Paging).page, _anchor="scores"), 303)


def show_recovery_code(code: str, next_path: str) -> Response:
    """Redirects to the code's page, so that reloading it does not send the form again."""
    session["new_code"] = (code, current_account().id, now_ms())
    return redirect(url_for("accounts.recovery_code", next=next_path), 303)
