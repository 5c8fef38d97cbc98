"""Types for the parts of Flask-Login that the site uses. It ships none."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from blinker import Signal
from flask import Flask

_P = ParamSpec("_P")
_T = TypeVar("_T")

current_user: Any
user_logged_in: Signal
user_logged_out: Signal

class UserMixin: ...
class AnonymousUserMixin: ...

class LoginManager:
    session_protection: str | None
    _session_identifier_generator: Callable[[], str | None]
    def __init__(self, app: Flask) -> None: ...
    def _update_remember_cookie(self, response: _T) -> _T: ...
    def request_loader(self, callback: _T) -> _T: ...
    def unauthorized_handler(self, callback: _T) -> _T: ...

def login_required(view: Callable[_P, _T]) -> Callable[_P, _T]: ...
