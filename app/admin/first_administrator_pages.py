"""The page behind the first administrator's link. It lies outside /admin, which needs one."""

from flask import Blueprint, current_app, flash, redirect, request, url_for
from flask_wtf import FlaskForm
from werkzeug.wrappers import Response

from app.accounts import login
from app.accounts.login import current_account, current_player
from app.accounts.names import MAX_NAME_LENGTH
from app.admin import first_administrator
from app.admin.forms import done
from app.core.i18n import translate
from app.players.access_forms import is_for_somebody_else
from app.players.accounts_pages import PLAYER_CHANGED, show_recovery_code
from app.players.forms import NEW_PASSWORD_HINT, password_field, text_field
from app.rules.messages import Message
from app.web.forms import handle_form, request_key

pages = Blueprint("first_administrator", __name__, url_prefix="/setup")


class NewAccountForm(FlaskForm):  # type: ignore[misc]
    username = text_field(
        Message("Username"), "username", Message("Up to {most} characters.", most=MAX_NAME_LENGTH)
    )
    password = password_field(Message("Password"), "new-password", NEW_PASSWORD_HINT)


@pages.route("/<token>", methods=["GET", "POST"])
def set_up(token: str) -> Response:
    """Promotes the account that is logged in, or else makes a new one."""
    if request.method == "POST":
        current_app.extensions["csrf"].protect()
    first_administrator.check_token(token)
    if is_for_somebody_else():
        flash(translate(PLAYER_CHANGED))
        return redirect(url_for(".set_up", token=token), 303)
    player, overview = current_player(), url_for("admin.overview.show")

    def promote() -> Response:
        first_administrator.promote(token, current_account())
        return done(Message("You are now this site's administrator."), overview)

    def sign_up() -> Response:
        typed = (form.username.data, form.password.data)
        new_session, code = first_administrator.sign_up(token, *typed, request_key())
        login.log_in(new_session, keep_guest=True)
        return show_recovery_code(code, overview)

    has_account = player is not None and player.is_authenticated
    form = FlaskForm() if has_account else NewAccountForm()
    return handle_form(form, promote if has_account else sign_up, "admin/first_administrator.html")
