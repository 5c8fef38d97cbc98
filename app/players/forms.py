"""The account forms. Names and new passwords are judged in `app.accounts`, as the API's are."""

from typing import Any

from flask_wtf import FlaskForm
from wtforms import BooleanField, HiddenField, PasswordField, RadioField, SelectChoice, StringField
from wtforms.validators import InputRequired, Length

from app.accounts.names import MAX_NAME_LENGTH
from app.rules.messages import Message

MAX_FIELD_LENGTH = 1000
REQUIRED = (
    InputRequired(Message("Please fill this in.")),
    Length(max=MAX_FIELD_LENGTH, message=Message("That is too long.")),
)
NEW_PASSWORD_HINT = Message("At least 8 characters, and not a common one.")


def text_field(label: str, autocomplete: str, hint: str = "") -> Any:
    attributes = {"autocomplete": autocomplete, "autocapitalize": "none", "spellcheck": "false"}
    return StringField(label, REQUIRED, description=hint, render_kw=attributes)


def password_field(label: str, autocomplete: str, hint: str = "") -> Any:
    return PasswordField(
        label, REQUIRED, description=hint, render_kw={"autocomplete": autocomplete}
    )


def current_password_field(hint: str = "") -> Any:
    return password_field(Message("Current password"), "current-password", hint)


class ClaimingForm(FlaskForm):  # type: ignore[misc]
    """A form that logs in, and so asks whether the browser's guest games come along."""

    claim = RadioField(
        Message("Are these yours?"),
        choices=[
            SelectChoice("yes", Message("Yes, bring them along")),
            SelectChoice("no", Message("No, leave them here")),
        ],
        default="yes",
    )
    keep = BooleanField(Message("Keep me logged in"))

    @property
    def wants_claim(self) -> bool:
        return bool(self.claim.data == "yes")


class SignUpForm(ClaimingForm):
    username = text_field(
        Message("Username"), "username", Message("Up to {most} characters.", most=MAX_NAME_LENGTH)
    )
    password = password_field(Message("Password"), "new-password", NEW_PASSWORD_HINT)


class NewcomerForm(ClaimingForm):
    username = text_field(
        Message("Username"), "off", Message("Up to {most} characters.", most=MAX_NAME_LENGTH)
    )


class LogInForm(ClaimingForm):
    username = text_field(Message("Username"), "username")
    password = password_field(Message("Password"), "current-password")


class RecoveryForm(ClaimingForm):
    username = text_field(Message("Username"), "username")
    recovery_code = text_field(
        Message("Recovery code"),
        "off",
        Message("You got it when you signed up. Without it, ask whoever runs this site."),
    )
    password = password_field(Message("New password"), "new-password", NEW_PASSWORD_HINT)


class ChangePasswordForm(FlaskForm):  # type: ignore[misc]
    password = current_password_field()
    new_password = password_field(
        Message("New password"), "new-password", Message("Other browsers will be logged out.")
    )


class NewRecoveryCodeForm(FlaskForm):  # type: ignore[misc]
    password = current_password_field(Message("The old code stops working."))


class DeleteAccountForm(FlaskForm):  # type: ignore[misc]
    password = current_password_field(
        Message("Your scores, replays, saves and pictures go with it. This cannot be undone.")
    )


class DeleteByNameForm(FlaskForm):  # type: ignore[misc]
    username = text_field(Message("Type your username"), "off", Message("This cannot be undone."))


class LinkForm(FlaskForm):  # type: ignore[misc]
    password = current_password_field()


class VisibilityForm(FlaskForm):  # type: ignore[misc]
    visibility = RadioField(
        choices=[
            SelectChoice("public", Message("My name and my profile")),
            SelectChoice("private", Message("My name, but not my profile")),
            SelectChoice("anonymous", Message("Only a generated name")),
        ]
    )


class RemoveScoreForm(FlaskForm):  # type: ignore[misc]
    play = HiddenField(default="", filters=[lambda text: text.replace("\0", "")])
