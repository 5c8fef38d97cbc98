"""A play that has been dealt, but is not stored yet."""

import secrets
from collections.abc import Callable
from typing import Any

from app.catalogue import Game
from app.core.site import now_ms
from app.core.tokens import new_token
from app.core.variants import Variant
from app.db import execute_write, transactional, upsert
from app.db.pubsub import publish
from app.models import Play
from app.plays import hooks, log
from app.plays.change import Change
from app.rules.contract import Moment, Rules

ID_LENGTH = 16


class AlreadyDealt(Exception):
    """Another request stored a play first that this one conflicts with."""


class Deal:
    """A new play. Whoever deals it may set its columns, apply events through `change`, and add
    writes to the transaction that stores it: `first_writes` run before, and `extra_writes` after.
    """

    def __init__(self, game: Game, rules: Rules[Any], mode: str, key: bytes, opening: Any) -> None:
        dealt_ms = now_ms()
        self.opening = opening
        self.change = Change(
            Play.new(
                id=new_token(ID_LENGTH),
                game=game.id,
                mode=mode,
                rules_version=rules.version,
                secret=key.hex(),
                state=opening,
                created_ms=dealt_ms,
                updated_ms=dealt_ms,
            )
        )
        self.change.elapsed_ms = 0
        self.play = self.change.play
        self.first_writes: list[Callable[[], object]] = []
        self.extra_writes = self.change.extra_writes

    @transactional
    def store(self) -> None:
        """Inserts the play. Raises `AlreadyDealt` if it breaks a unique index."""
        for write in self.first_writes:
            write()
        # What is left out gets its column's default.
        given = {name: value for name, value in self.play.to_values().items() if value is not None}
        insert = upsert(Play).values(**given, opening=self.opening)
        if not execute_write(insert.on_conflict_do_nothing()):
            raise AlreadyDealt
        self.change.store_log()
        for write in self.extra_writes:
            write()
        for each in hooks.current_hooks():
            each.after_deal(self.play)
        for topic in hooks.topics_of(self.play):
            publish(topic)


def fresh_deal(
    game: Game, mode: str, key: bytes | None = None, variant: Variant | None = None
) -> Deal:
    """Deals by the game's current rules. The same `key` gives the same deal.

    A mode that has variants is dealt its default unless one is given. An unranked one is practice.
    """
    key, rules = key or secrets.token_bytes(32), game.rules_by_mode[mode]
    variant = variant or game.load_variant(mode, None)
    deal = Deal(game, rules, mode, key, rules.deal(mode, Moment(0, key, variant=variant.content)))
    deal.play.variant = variant.name
    if not variant.is_ranked:
        deal.play.kind = "practice"
    return deal


def repeated_deal(source: Play) -> Deal:
    """Deals the very game that `source` was, by the rules that it had."""
    key, opening = bytes.fromhex(source.secret), log.rewind(source).state
    deal = Deal(source.catalogue_entry, source.rules, source.mode, key, opening)
    deal.play.built_in_picture = source.built_in_picture
    deal.play.variant = source.variant
    return deal
