"""The page that says who may sign up, and who may host a room."""

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response

from app.accounts.login import current_account
from app.accounts.options import read_options
from app.admin import site_options
from app.admin.forms import AccessForm, done
from app.web.forms import handle_form

pages = Blueprint("site", __name__)


@pages.route("/access", methods=["GET", "POST"])
def access() -> Response:
    form = AccessForm() if request.method == "POST" else AccessForm(obj=read_options())

    def save() -> Response:
        site_options.set_access(current_account(), form.sign_ups_open.data, form.who_may_host.data)
        return done("Saved.", url_for(".access"))

    return handle_form(form, save, "admin/access.html")
