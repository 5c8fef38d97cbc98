"""The page that deletes many accounts at once, after a preview."""

from flask import Blueprint, make_response, render_template, request, url_for
from werkzeug.wrappers import Response

from app.accounts.login import current_account
from app.admin import leavers
from app.admin.forms import LARGEST_ID, LeaversForm, done
from app.core import limits
from app.core.i18n import gettext
from app.web.forms import handle_form

pages = Blueprint("leavers", __name__)
TEMPLATE = "admin/leavers.html"


@pages.route("/players/delete", methods=["GET", "POST"])
def choose() -> Response:
    """Asks which accounts. A POST previews them, and one with `confirmed` deletes those ticked."""
    form = LeaversForm()

    def preview() -> Response:
        found = leavers.preview(form.names.data or "", form.idle_days.data)
        return make_response(render_template(TEMPLATE, form=form, preview=found))

    def delete() -> Response:
        ticked = request.form.getlist("account", type=int)[: limits.MAX_ACCOUNTS_DELETED_AT_ONCE]
        ids = [each for each in ticked if 0 < each <= LARGEST_ID]
        count = leavers.delete_previewed(current_account(), ids, form.idle_days.data)
        message = gettext("Accounts deleted: {count}.", count=count)
        if count < len(ids):
            message += " " + gettext(
                "The others had gone already, or have been active since the preview."
            )
        return done(message, url_for("admin.players.find"))

    return handle_form(form, delete if "confirmed" in request.form else preview, TEMPLATE)
