"""How a feature above the referee takes part in a play. The factory registers each one's hooks."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from flask import Flask

from app.db.database import current_extension
from app.models import Play, Player
from app.models.plays import play_topic
from app.rules.contract import Outcome


class PlayHooks:
    """A feature overrides the hooks that it needs. Each is called for every play, also on the way
    of a move, so it must tell its own plays by their columns, with no query.
    """

    fields_type: ClassVar[type | None] = None
    """The TypedDict that `fields` returns, for the OpenAPI document."""

    def fields(self, play: Play, player: Player | None) -> Mapping[str, object]:
        """Returns what the feature adds to the play's document."""
        return {}

    def is_sealed(self, play: Play) -> bool:
        """Says whether nobody may replay the play or practise its deal yet, not even its player."""
        return False

    def is_private(self, play: Play) -> bool:
        """Says whether only its players may replay the play. No move asks, so this may query."""
        return False

    def topics(self, play: Play) -> Sequence[str]:
        """Returns more topics on which the play's changes are published."""
        return ()

    def after_entry(self, play: Play, before: Outcome, after: Outcome, at_ms: int) -> None:
        """Sees seat 1's outcome around a move or an event, and may set the feature's columns."""

    def before_closing(self, play: Play) -> None:
        """Runs before a play is ended at its closing time, and may query. It may move that time."""

    def after_deal(self, play: Play) -> None:
        """Runs in the transaction that stores a new play."""


def init_app(app: Flask, hooks: Sequence[PlayHooks]) -> None:
    app.extensions["play_hooks"] = hooks


def current_hooks() -> Sequence[PlayHooks]:
    hooks: Sequence[PlayHooks] = current_extension("play_hooks")
    return hooks


def is_sealed(play: Play) -> bool:
    return any(each.is_sealed(play) for each in current_hooks())


def is_private(play: Play) -> bool:
    return any(each.is_private(play) for each in current_hooks())


def topics_of(play: Play) -> list[str]:
    """Lists the topics on which a change to the play is published."""
    own = [play_topic(play.id)] if play.is_watched else []
    return own + [topic for each in current_hooks() for topic in each.topics(play)]
