"""The API for signing up, logging in and recovering an account."""

from pydantic import Field
from typing_extensions import TypedDict

from app.accounts import login
from app.accounts.login import current_player
from app.players import access
from app.web.api import RequestBody, api_blueprint, returns
from app.web.context import client_address

api = api_blueprint("accounts")


class Credentials(RequestBody):
    """A name of 2 to 24 characters, and a password of 8 to 256."""

    username: str = Field(max_length=1000)
    password: str = Field(max_length=1000)


class Recovery(Credentials):
    """A name, its recovery code, and the new password."""

    recovery_code: str = Field(max_length=100)


class Me(TypedDict):
    username: str | None


class NewAccess(TypedDict):
    """An account's name and its recovery code, which is shown only this once."""

    username: str | None
    recovery_code: str


@api.post("/accounts")
@returns(NewAccess, 201)
def sign_up(json: Credentials) -> NewAccess:
    """Sign up and log in. What the caller earned as a guest is kept."""
    session, code = access.sign_up(json.username, json.password, current_player(), client_address())
    return {"username": login.log_in(session).username, "recovery_code": code}


@api.post("/login")
@returns(Me)
def log_in(json: Credentials) -> Me:
    """Log in. What the caller earned as a guest is kept."""
    session = access.log_in(json.username, json.password, current_player(), client_address())
    return {"username": login.log_in(session).username}


@api.post("/logout")
@returns(status=204)
def log_out() -> None:
    """Log out."""
    login.log_out()


@api.post("/recover")
@returns(NewAccess)
def recover(json: Recovery) -> NewAccess:
    """Set a new password with the recovery code, and log in."""
    session, code = access.recover(
        json.username, json.recovery_code, json.password, current_player(), client_address()
    )
    return {"username": login.log_in(session).username, "recovery_code": code}


@api.get("/me")
@returns(Me)
def get_me() -> Me:
    """Get the caller's name, which is null for a guest."""
    player = current_player()
    return {"username": player.username if player else None}
