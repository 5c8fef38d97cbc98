"""Forms for signing up, logging in and looking after an account."""

import re
from collections.abc import Callable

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
from sqlalchemy import select
from werkzeug.wrappers import Response

from app.accounts import access, moderation
from app.accounts.export import export
from app.core import limits
from app.core.paging import Paging
from app.core.problems import Problem
from app.scores import recording
from app.scores.tables import results
from app.web import context
from app.web.bodies import read_query
from app.web.context import account, address, caller, site

pages = Blueprint("accounts", __name__)
# Browsers read a backslash as a slash and drop tabs, so either could hide "//other.site".
LOCAL_PATH = re.compile(r"/(?!/)[!-\[\]-~]{0,500}")


@pages.route("/signup", methods=["GET", "POST"])
def sign_up() -> Response:
    def submit() -> Response:
        made, code = access.sign_up(
            site(), _field("username"), _field("password"), caller(), address()
        )
        context.adopt(made)
        return _show_code(code, _next())

    return _form("accounts/signup.html", submit)


@pages.route("/login", methods=["GET", "POST"])
def log_in() -> Response:
    def submit() -> Response:
        context.adopt(
            access.log_in(site(), _field("username"), _field("password"), caller(), address())
        )
        return redirect(_next(), 303)

    return _form("accounts/login.html", submit)


@pages.route("/recover", methods=["GET", "POST"])
def recover() -> Response:
    def submit() -> Response:
        typed = (_field("username"), _field("recovery_code"), _field("password"))
        made, code = access.recover(site(), *typed, caller=caller(), address=address())
        context.adopt(made)
        return _show_code(code, _next())

    return _form("accounts/recover.html", submit)


@pages.post("/logout")
def log_out() -> Response:
    context.log_out()
    session.clear()
    return redirect("/", 303)


@pages.get("/account/recovery-code")
def recovery_code() -> Response:
    account()
    if "recovery_code" not in session:
        return redirect(_next(), 303)
    return make_response(
        render_template("accounts/code.html", code=session.pop("recovery_code"), next=_next())
    )


@pages.route("/account", methods=["GET", "POST"])
def own_account() -> Response:
    player, paging, action = account(), read_query(Paging), _field("action")

    def submit() -> Response:
        if action == "remove_score":
            recording.remove_score(site(), _field("play").replace("\0", ""), player.id)
            flash("The score is removed.")
            return redirect(url_for(".own_account", page=paging.page, _anchor="scores"), 303)
        access.confirm(site(), player, _field("password"), address())
        if action == "recovery_code":
            return _show_code(access.reissue_recovery_code(site(), player), "/account")
        if action == "delete":
            moderation.delete(site(), player.id)
            context.log_out()
            flash("Your account and all its data are deleted.")
            return redirect("/", 303)
        context.adopt(access.set_password(site(), player, _field("new_password")))
        flash("Your password is changed, and other browsers are logged out.")
        return redirect("/account", 303)

    newest = select(results).filter_by(player_id=player.id).order_by(results.c.earned_ms.desc())
    rows = site().db.all(newest.offset(paging.offset).limit(paging.per_page + 1))
    scores = {
        "rows": rows[: paging.per_page],
        "page": paging.page,
        "next_page": paging.next_page(len(rows)),
    }
    return _form("accounts/account.html", submit, action=action, scores=scores)


@pages.get("/account/export")
def export_account() -> Response:
    player = account()
    site().throttle.across_site(limits.EXPORTS_BY_PLAYER, player.id)
    headers = {"Content-Disposition": 'attachment; filename="afterglow-account.json"'}
    return Response(export(site(), player), mimetype="application/json", headers=headers)


def _form(template: str, submit: Callable[[], Response], **values: object) -> Response:
    problem = None
    if request.method == "POST":
        try:
            return submit()
        except Problem as refusal:
            problem = refusal
    page = make_response(render_template(template, problem=problem, next=_next(), **values))
    if problem:
        page.status_code = problem.status
        page.retry_after = problem.retry_after
    return page


def _field(name: str) -> str:
    return request.form.get(name, "")


def _next() -> str:
    wanted = request.values.get("next", "")
    return wanted if LOCAL_PATH.fullmatch(wanted) else "/"


def _show_code(code: str, then: str) -> Response:
    """By a redirect, so that reloading the page does not send the form again."""
    session["recovery_code"] = code
    return redirect(url_for(".recovery_code", next=then), 303)
