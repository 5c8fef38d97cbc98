"""The pages for signing up, logging in and looking after an account."""

import re
from collections.abc import Callable
from typing import Any

from flask import (
    Blueprint,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    session,
    stream_with_context,
    url_for,
)
from flask_login import login_required
from flask_wtf import FlaskForm
from sqlalchemy import select
from werkzeug.wrappers import Response

from app.accounts import credentials, login
from app.accounts.login import current_account, current_player
from app.catalogue import GAMES
from app.core import limits
from app.core.paging import Paging
from app.core.site import current_site
from app.models import Result
from app.players import access, export, forms, moderation
from app.scores import recording
from app.web.bodies import read_query
from app.web.context import client_address
from app.web.forms import handle_form

pages = Blueprint("accounts", __name__)
# Browsers read a backslash as a slash and drop tabs, so either could hide "//other.site".
LOCAL_PATH = re.compile(r"/(?!/)[!-\[\]-~]{0,500}")


@pages.route("/signup", methods=["GET", "POST"])
def sign_up() -> Response:
    form = forms.SignUpForm()

    def submit() -> Response:
        new_session, code = access.sign_up(
            form.username.data, form.password.data, current_player(), client_address()
        )
        login.log_in(new_session)
        return _show_recovery_code(code, _next_path())

    return handle_form(form, submit, "accounts/signup.html", next=_next_path())


@pages.route("/login", methods=["GET", "POST"])
def log_in() -> Response:
    form = forms.LogInForm()

    def submit() -> Response:
        login.log_in(
            access.log_in(
                form.username.data, form.password.data, current_player(), client_address()
            )
        )
        return redirect(_next_path(), 303)

    return handle_form(form, submit, "accounts/login.html", next=_next_path())


@pages.route("/recover", methods=["GET", "POST"])
def recover() -> Response:
    form = forms.RecoveryForm()

    def submit() -> Response:
        new_session, code = access.recover(
            form.username.data,
            form.recovery_code.data,
            form.password.data,
            current_player(),
            client_address(),
        )
        login.log_in(new_session)
        return _show_recovery_code(code, _next_path())

    return handle_form(form, submit, "accounts/recover.html", next=_next_path())


@pages.post("/logout")
def log_out() -> Response:
    login.log_out()
    session.clear()
    return redirect(url_for("players.home"), 303)


@pages.get("/account/recovery-code")
@login_required
def recovery_code() -> Response:
    if "recovery_code" not in session:
        return redirect(_next_path(), 303)
    code = session.pop("recovery_code")
    return make_response(render_template("accounts/code.html", code=code, next=_next_path()))


@pages.route("/account", methods=["GET", "POST"])
@login_required
def own_account() -> Response:
    """Shows the account's page. It has four forms, and `action` says which one was sent."""
    actions: dict[str, tuple[type[FlaskForm], Callable[[Any], Response]]] = {
        "password": (forms.ChangePasswordForm, _change_password),
        "recovery_code": (forms.NewRecoveryCodeForm, _replace_recovery_code),
        "delete": (forms.DeleteAccountForm, _delete_account),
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
        .where(Result.player_id == current_account().id, Result.game.in_(GAMES))
        .order_by(Result.earned_ms.desc())
    )
    return handle_form(
        form, lambda: submit(form), "accounts/account.html", forms=all_forms, scores=scores
    )


@pages.get("/account/export")
@login_required
def export_account() -> Response:
    account = current_account()
    current_site.throttle.count_across_site(limits.EXPORTS_PER_PLAYER, account.id)
    return Response(
        stream_with_context(export.export_account(account)),
        mimetype="application/json",
        headers={"Content-Disposition": 'attachment; filename="afterglow-account.json"'},
    )


def _change_password(form: forms.ChangePasswordForm) -> Response:
    credentials.confirm_password(current_account(), form.password.data, client_address())
    login.log_in(credentials.set_password(current_account(), form.new_password.data))
    flash("Your password is changed, and other browsers are logged out.")
    return redirect(url_for(".own_account"), 303)


def _replace_recovery_code(form: forms.NewRecoveryCodeForm) -> Response:
    credentials.confirm_password(current_account(), form.password.data, client_address())
    code = credentials.replace_recovery_code(current_account())
    return _show_recovery_code(code, url_for(".own_account"))


def _delete_account(form: forms.DeleteAccountForm) -> Response:
    credentials.confirm_password(current_account(), form.password.data, client_address())
    moderation.delete_account(current_account())
    login.log_out()
    flash("Your account and all its data are deleted.")
    return redirect(url_for("players.home"), 303)


def _remove_score(form: forms.RemoveScoreForm) -> Response:
    recording.remove_score(form.play.data or "", current_account().id)
    flash("The score is removed.")
    return redirect(url_for(".own_account", page=read_query(Paging).page, _anchor="scores"), 303)


def _next_path() -> str:
    """Returns where the form was asked to lead, if that is on this site."""
    wanted = request.values.get("next", "")
    return wanted if LOCAL_PATH.fullmatch(wanted) else url_for("players.home")


def _show_recovery_code(code: str, next_path: str) -> Response:
    """Redirects to the code's page, so that reloading it does not send the form again."""
    session["recovery_code"] = code
    return redirect(url_for(".recovery_code", next=next_path), 303)
