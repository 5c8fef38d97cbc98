"""The API for signing up, logging in and recovering an account."""

from pydantic import Field
from typing_extensions import TypedDict

from app.accounts import login
from app.accounts.login import current_guest, current_player
from app.nicknames import generate_nickname
from app.players import access
from app.web.api import IdempotencyHeaders, RequestBody, api_blueprint, returns
from app.web.context import client_address

api = api_blueprint("accounts")


class Credentials(RequestBody):
    """A name of 1 to 24 characters, and a password of 8 to 256."""

    username: str = Field(max_length=1000)
    password: str = Field(max_length=1000)
    claim: bool = Field(default=True, description="Whether the caller's guest games come along.")
    keep: bool = Field(default=True, description="Whether the cookie outlasts the browser.")
    invitation: str = Field(default="", max_length=64, description="For a sign-up that needs one.")


class Recovery(Credentials):
    """A name, its recovery code, and the new password."""

    recovery_code: str = Field(max_length=100)


class Me(TypedDict):
    username: str | None


class Nickname(TypedDict):
    nickname: str


class NewAccess(TypedDict):
    """An account's name and its recovery code, which is shown only this once."""

    username: str | None
    recovery_code: str


@api.post("/accounts")
@returns(NewAccess, 201)
def sign_up(json: Credentials, headers: IdempotencyHeaders) -> NewAccess:
    """Sign up and log in."""
    caller = _caller(json, headers.idempotency_key)
    session, code = access.sign_up(json.username, json.password, caller)
    return {"username": login.log_in(session, not json.claim).username, "recovery_code": code}


@api.post("/login")
@returns(Me)
def log_in(json: Credentials) -> Me:
    """Log in."""
    session = access.log_in(json.username, json.password, _caller(json))
    return {"username": login.log_in(session, not json.claim).username}


@api.post("/logout")
@returns(status=204)
def log_out() -> None:
    """Log out."""
    login.log_out()


@api.post("/recover")
@returns(NewAccess)
def recover(json: Recovery, headers: IdempotencyHeaders) -> NewAccess:
    """Set a new password with the recovery code, and log in."""
    caller = _caller(json, headers.idempotency_key)
    session, code = access.recover(json.username, json.recovery_code, json.password, caller)
    return {"username": login.log_in(session, not json.claim).username, "recovery_code": code}


@api.get("/me")
@returns(Me)
def get_me() -> Me:
    """Get the caller's name, which is null for a guest."""
    player = current_player()
    return {"username": player.username if player else None}


@api.get("/nicknames/random")
@returns(Nickname)
def get_random_nickname() -> Nickname:
    """Get a friendly nickname to join a room with."""
    return {"nickname": generate_nickname()}


def _caller(json: Credentials, request_key: str = "") -> access.Caller:
    guest = current_guest() if json.claim else None
    return access.Caller(client_address(), guest, request_key, json.keep, json.invitation)
