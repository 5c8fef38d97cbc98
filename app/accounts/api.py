from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from app.accounts import access
from app.web import context
from app.web.api import Api
from app.web.context import address, caller, site

api = Api("accounts")


class Credentials(BaseModel):
    """A name has 2 to 24 characters, and a password 8 to 256."""

    model_config = ConfigDict(extra="forbid", strict=True)

    username: str = Field(max_length=1000)
    password: str = Field(max_length=1000)


class Recovery(Credentials):
    """`password` is the new one."""

    recovery_code: str = Field(max_length=100)


class Me(TypedDict):
    username: str | None


class NewAccess(TypedDict):
    """The recovery code is shown only this once."""

    username: str | None
    recovery_code: str


@api.operation("POST /accounts", NewAccess, status=201, body=Credentials)
def sign_up(body: Credentials) -> NewAccess:
    """Sign up and log in. What the caller earned as a guest is kept."""
    session, code = access.sign_up(site(), body.username, body.password, caller(), address())
    return {"username": context.adopt(session).username, "recovery_code": code}


@api.operation("POST /login", Me, body=Credentials)
def log_in(body: Credentials) -> Me:
    """Log in. What the caller earned as a guest is kept."""
    session = access.log_in(site(), body.username, body.password, caller(), address())
    return {"username": context.adopt(session).username}


@api.operation("POST /logout", status=204)
def log_out() -> None:
    """Log out."""
    context.log_out()


@api.operation("POST /recover", NewAccess, body=Recovery)
def recover(body: Recovery) -> NewAccess:
    """Set a new password with the recovery code, and log in."""
    session, code = access.recover(
        site(), body.username, body.recovery_code, body.password, caller=caller(), address=address()
    )
    return {"username": context.adopt(session).username, "recovery_code": code}


@api.operation("GET /me", Me)
def get_me() -> Me:
    """The caller's name, which is null for a guest."""
    player = caller()
    return {"username": player.username if player else None}
