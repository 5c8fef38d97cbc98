"""Starts practice from a turn of one of the player's own plays."""

from collections.abc import Iterator
from itertools import chain

from pydantic import Field
from sqlalchemy import insert, literal, select

from app.core.problems import invalid
from app.core.slicing import in_slices
from app.db import db
from app.models import LoggedMove, Play, Player
from app.plays import log, referee
from app.plays.change import Change
from app.plays.deals import Deal, repeated_deal
from app.plays.hooks import is_sealed
from app.plays.loading import find_play
from app.rules.messages import Message
from app.web.api import RequestBody


class Fork(RequestBody):
    """A turn of one of your own plays. If that play is unfinished and ranked, it ends."""

    play: str = Field(max_length=64)
    turn: int = Field(ge=0, lt=2**31)
    replaces_turn: int | None = Field(
        default=None,
        ge=0,
        lt=2**31,
        description="In `POST /plays`: if that play is unfinished practice and still at this turn, "
        "it ends, and gets the fork's id as `replaced_by`.",
    )


def load_source(fork: Fork, player: Player) -> Play:
    """Returns the play to fork, or raises 422."""
    source = find_play(fork.play)
    if source is None or not source.seats_of(player):
        raise invalid(
            "fork.play", Message("There is no such play, or it is somebody else's."), "no_such_play"
        )
    if not source.is_solo:
        raise invalid("fork.play", Message("A duel cannot be practised from the middle."))
    if is_sealed(source):
        raise invalid(
            "fork.play", Message("Practice opens when the contest has ended."), "contest_running"
        )
    if fork.turn > source.turn:
        raise invalid("fork.turn", Message("That play has only {turn} turns.", turn=source.turn))
    return source


def forked_deal(source: Play, turn: int) -> Deal:
    """Deals `source` again with its first moves made, and ends `source` if it is still ranked."""
    deal = repeated_deal(source)
    play = deal.play
    play.daily, play.picture_id, play.kind = source.daily, source.picture_id, "practice"
    steps = chain.from_iterable(in_slices(first_moves(play, source, turn)))
    play.head_start_ms = max(steps, default=0)
    if play.status != "playing":
        raise invalid("fork.turn", Message("The game is over at that turn. Choose an earlier one."))
    deal.extra_writes.append(lambda: _copy_log(source, play))
    referee.update_with_retry(source.id, lambda change: change.stop_if_ranked())
    return deal


def replace_source(deal: Deal, source: Play, turn: int | None) -> None:
    """Has a fork end its source as it is stored, unless that has moved on from `turn`."""

    def replace(change: Change) -> None:
        # If a move has got in first, both plays go on.
        if change.play.status == "playing" and change.play.turn == turn:
            change.leave()
            change.play.replaced_by = deal.play.id

    if source.kind == "practice" and source.turn == turn:
        deal.extra_writes.append(lambda: referee.update_with_retry(source.id, replace))


def first_moves(play: Play, source: Play, turn: int) -> Iterator[int]:
    """Applies the source's log to `play` up to `turn`, and yields each entry's time."""
    for entry in log.read_log(source):
        if play.turn == turn:
            return
        log.apply_entry(play, entry)
        yield entry.at_ms


def _copy_log(source: Play, play: Play) -> None:
    # Practice can be deleted meanwhile, and its log is then gone.
    if not db.session.scalar(select(Play.id).where(Play.id == source.id).with_for_update()):
        raise invalid("fork.play", Message("That play has just been deleted."), "no_such_play")
    columns = LoggedMove.__table__.c["seq", "seat", "turn", "at_ms", "move"]
    entries = select(literal(play.id), *columns).where(
        LoggedMove.play_id == source.id, LoggedMove.seq < play.logged
    )
    db.session.execute(insert(LoggedMove).from_select(["play_id", *columns.keys()], entries))
