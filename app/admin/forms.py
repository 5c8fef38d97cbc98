"""The administrators' forms."""

from flask import flash, redirect
from flask_wtf import FlaskForm
from werkzeug.wrappers import Response
from wtforms import BooleanField, RadioField, SelectChoice, StringField

from app.players.forms import REQUIRED, text_field


class RenameForm(FlaskForm):  # type: ignore[misc]
    username = text_field("New name", "off", "The old name stays taken. Scores and log-ins stay.")


class AccessForm(FlaskForm):  # type: ignore[misc]
    sign_ups_open = BooleanField("Anyone can sign up")
    who_may_host = RadioField(
        "Who may host a room",
        choices=[
            SelectChoice("anyone", "Anyone, even a guest"),
            SelectChoice("accounts", "Anyone with an account"),
            SelectChoice("administrators", "Only administrators"),
        ],
    )


class WordsForm(FlaskForm):  # type: ignore[misc]
    words = StringField(
        "Add words",
        REQUIRED[:1],
        description="Put commas between them.",
        render_kw={"autocomplete": "off", "autocapitalize": "none"},
    )


def done(message: str, next_url: str) -> Response:
    """Goes on to a page that says what was done, so that a reload does not do it again."""
    flash(message)
    return redirect(next_url, 303)
