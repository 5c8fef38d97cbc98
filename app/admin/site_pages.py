"""The page that says who may sign up, who is invited, and who may host a room."""

from collections.abc import Callable

from flask import Blueprint, request, url_for
from flask_wtf import FlaskForm
from werkzeug.wrappers import Response

from app.accounts.invitations import list_usable
from app.accounts.login import current_account
from app.accounts.options import read_options
from app.admin import invitations, site_options
from app.admin.forms import AccessForm, InvitationForm, done
from app.core import limits
from app.core.site import current_site
from app.rules.messages import Message
from app.web.forms import handle_form, request_key

pages = Blueprint("site", __name__)


@pages.route("/access", methods=["GET", "POST"])
def access() -> Response:
    form = AccessForm() if request.method == "POST" else AccessForm(obj=read_options())

    def save() -> Response:
        site_options.set_access(current_account(), form.sign_ups_open.data, form.who_may_host.data)
        return done(Message("Saved."), url_for(".access"))

    return _show(form, save, access=form, invitation=InvitationForm(formdata=None))


@pages.post("/access/invitations")
def invite() -> Response:
    form = InvitationForm()

    def create() -> Response:
        invitations.create(
            current_account(), form.label.data or "", form.uses.data or 1, request_key()
        )
        return done(Message("The invitation is ready. Send its link."), url_for(".access"))

    return _show(
        form, create, access=AccessForm(formdata=None, obj=read_options()), invitation=form
    )


@pages.post("/access/invitations/withdraw")
def withdraw() -> Response:
    invitations.withdraw(current_account(), request.form.get("token", ""))
    return done(Message("That link no longer works."), url_for(".access"))


def _show(submitted: FlaskForm, on_submit: Callable[[], Response], **forms: FlaskForm) -> Response:
    days = current_site.throttle.allowed(limits.INVITATION_DAYS)
    return handle_form(
        submitted, on_submit, "admin/access.html", usable=list_usable(), days=days, **forms
    )
