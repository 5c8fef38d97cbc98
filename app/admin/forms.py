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

from app.core.limits import MAX_USES_PER_INVITATION
from app.core.settings import MAX_DAYS
from app.players.forms import REQUIRED, text_field
from app.walls.controls import MAX_STREAK_CAP, MAX_TURN_SECONDS, MIN_TURN_SECONDS

LARGEST_ID = 2**31 - 1
ID = f"int(max={LARGEST_ID})"
"""The converter for an id in a path. PostgreSQL refuses to compare a larger one."""


class RenameForm(FlaskForm):  # type: ignore[misc]
    username = text_field("New name", "off", "The old name stays taken. Scores and log-ins stay.")


class LeaversForm(FlaskForm):  # type: ignore[misc]
    idle_days = IntegerField(
        "Days since they were last active, at least", [Optional(), NumberRange(1, MAX_DAYS)]
    )
    names = TextAreaField(
        "Names",
        description="One on each line, such as a class that has left.",
        render_kw={"rows": 4, "autocapitalize": "none", "spellcheck": "false"},
    )


class AccessForm(FlaskForm):  # type: ignore[misc]
    sign_ups_open = BooleanField()
    who_may_host = RadioField(
        "Who may host a room",
        choices=[
            SelectChoice("anyone", "Anyone, even a guest"),
            SelectChoice("accounts", "Anyone with an account"),
            SelectChoice("teachers", "Only teachers and administrators"),
            SelectChoice("administrators", "Only administrators"),
        ],
    )


class InvitationForm(FlaskForm):  # type: ignore[misc]
    label = StringField(
        "Who it is for",
        [*REQUIRED[:1], Length(max=60), Regexp(r"[^\x00-\x1f]*\Z", message="Use plain text.")],
        description="Such as Class 5b. Only administrators see this.",
        render_kw={"autocomplete": "off"},
    )
    uses = IntegerField(
        "How many can sign up with it", [NumberRange(1, MAX_USES_PER_INVITATION)], default=1
    )


class WordsForm(FlaskForm):  # type: ignore[misc]
    words = StringField(
        "Add words",
        REQUIRED[:1],
        description="Put commas between them.",
        render_kw={"autocomplete": "off", "autocapitalize": "none"},
    )


class NewWallForm(FlaskForm):  # type: ignore[misc]
    name = text_field("Add a wall", "off", "Its name, such as library: letters, digits and dashes.")


class WallRulesForm(FlaskForm):  # type: ignore[misc]
    opens = StringField("Opens", widget=TimeInput())
    closes = StringField("Closes", widget=TimeInput())
    max_streak = IntegerField(
        "Most wins in a row",
        [Optional(), NumberRange(1, MAX_STREAK_CAP)],
        description="The winner then makes way for the queue. Leave it empty for no cap.",
    )
    games = SelectMultipleField("Games on offer")
    turn_seconds = IntegerField(
        "Seconds a turn",
        [Optional(), NumberRange(MIN_TURN_SECONDS, MAX_TURN_SECONDS)],
        render_kw={"required": True},
        description="A turn at a game for one is timed only while others wait.",
    )


def done(message: str, next_url: str) -> Response:
    """Goes on to a page that says what was done, so that a reload does not do it again."""
    flash(message)
    return redirect(next_url, 303)
