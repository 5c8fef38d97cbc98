"""The administrators' forms."""

from flask import flash, redirect
from flask_wtf import FlaskForm
from werkzeug.wrappers import Response
from wtforms import (
    BooleanField,
    IntegerField,
    RadioField,
    SelectChoice,
    SelectMultipleField,
    StringField,
    TextAreaField,
)
from wtforms.validators import Length, NumberRange, Optional, Regexp
from wtforms.widgets import TimeInput

from app.core.i18n import translate
from app.core.limits import MAX_USES_PER_INVITATION
from app.core.settings import MAX_DAYS
from app.players.forms import REQUIRED, text_field
from app.rules.messages import Message
from app.walls.controls import MAX_STREAK_CAP, MAX_TURN_SECONDS, MIN_TURN_SECONDS

LARGEST_ID = 2**31 - 1
ID = f"int(max={LARGEST_ID})"
"""The converter for an id in a path. PostgreSQL refuses to compare a larger one."""


class RenameForm(FlaskForm):  # type: ignore[misc]
    username = text_field(
        Message("New name"), "off", Message("The old name stays taken. Scores and log-ins stay.")
    )


class LeaversForm(FlaskForm):  # type: ignore[misc]
    idle_days = IntegerField(
        Message("Days since they were last active, at least"),
        [Optional(), NumberRange(1, MAX_DAYS)],
    )
    names = TextAreaField(
        Message("Names"),
        description=Message("One on each line, such as a class that has left."),
        render_kw={"rows": 4, "autocapitalize": "none", "spellcheck": "false"},
    )


class AccessForm(FlaskForm):  # type: ignore[misc]
    sign_ups_open = BooleanField()
    who_may_host = RadioField(
        Message("Who may host a room"),
        choices=[
            SelectChoice("anyone", Message("Anyone, even a guest")),
            SelectChoice("accounts", Message("Anyone with an account")),
            SelectChoice("teachers", Message("Only teachers and administrators")),
            SelectChoice("administrators", Message("Only administrators")),
        ],
    )


class InvitationForm(FlaskForm):  # type: ignore[misc]
    label = StringField(
        Message("Who it is for"),
        [
            *REQUIRED[:1],
            Length(max=60),
            Regexp(r"[^\x00-\x1f]*\Z", message=Message("Use plain text.")),
        ],
        description=Message("Such as Class 5b. Only administrators see this."),
        render_kw={"autocomplete": "off"},
    )
    uses = IntegerField(
        Message("How many can sign up with it"),
        [NumberRange(1, MAX_USES_PER_INVITATION)],
        default=1,
    )


class WordsForm(FlaskForm):  # type: ignore[misc]
    words = StringField(
        Message("Add words"),
        REQUIRED[:1],
        description=Message("Put commas between them."),
        render_kw={"autocomplete": "off", "autocapitalize": "none"},
    )


class NewWallForm(FlaskForm):  # type: ignore[misc]
    name = text_field(
        Message("Add a wall"),
        "off",
        Message("Its name, such as library: letters, digits and dashes."),
    )


class WallRulesForm(FlaskForm):  # type: ignore[misc]
    opens = StringField(Message("Opens"), widget=TimeInput())
    closes = StringField(Message("Closes"), widget=TimeInput())
    max_streak = IntegerField(
        Message("Most wins in a row"),
        [Optional(), NumberRange(1, MAX_STREAK_CAP)],
        description=Message("The winner then makes way for the queue. Leave it empty for no cap."),
    )
    games = SelectMultipleField(Message("Games on offer"))
    turn_seconds = IntegerField(
        Message("Seconds a turn"),
        [Optional(), NumberRange(MIN_TURN_SECONDS, MAX_TURN_SECONDS)],
        render_kw={"required": True},
        description=Message("A turn at a game for one is timed only while others wait."),
    )


def done(message: str, next_url: str) -> Response:
    """Goes on to a page that says what was done, so that a reload does not do it again."""
    flash(translate(message))
    return redirect(next_url, 303)
