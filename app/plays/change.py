"""A change to one play. It is worked out in memory, then stored whole or not at all."""

from collections.abc import Callable

from sqlalchemy import bindparam, insert, update

from app.core.site import current_site, now_ms
from app.db import db, transactional
from app.db.prepared import Prepared
from app.db.pubsub import publish
from app.models import LoggedMove, Play, Result
from app.models.plays import PLAY_COLUMNS
from app.models.types import to_json
from app.plays import log, saves
from app.rules.contract import Event, LogEntry, Move
from app.scores import recording

# A move changes only these, and no index covers them, which keeps its write small.
MOVE_COLUMNS = (
    *("state", "status", "score", "unranked", "revision"),
    *("logged", "turn1", "turn2", "updated_ms"),
)
OTHER_COLUMNS = tuple(name for name in PLAY_COLUMNS if name not in MOVE_COLUMNS)

UPDATE_IF_UNCHANGED = Prepared(
    update(Play)
    .where(Play.id == bindparam("play_id"), Play.revision == bindparam("read_revision"))
    .values({name: bindparam(name) for name in MOVE_COLUMNS})
)
INSERT_ENTRY = Prepared(
    insert(LoggedMove)
    .values({column.name: bindparam(column.name) for column in LoggedMove.__table__.columns})
    .inline()
)


class Change:
    """Edits a copy of a play, `self.play`, and collects the log entries and scores to store."""

    def __init__(self, play: Play) -> None:
        self.play = play.copy()
        self.elapsed_ms = play.elapsed_ms(now_ms())
        self.extra_writes: list[Callable[[], object]] = []
        """More writes for the same transaction."""
        self._before = play
        self._entries: list[LogEntry] = []
        self._outcomes = log.outcomes(play)
        self._results: list[Result] = []

    @property
    def now_ms(self) -> int:
        return self.play.created_ms + self.elapsed_ms

    @property
    def is_empty(self) -> bool:
        return not self._entries and self.play.to_values() == self._before.to_values()

    def apply_move(self, seat: int, move: Move) -> None:
        """Applies a player's move, or raises `Forbidden`."""
        fields = move.model_dump(exclude_unset=True)
        self._apply(LogEntry(seat, self.play.turn_of(seat), self.elapsed_ms, fields), move)

    def apply_event(self, event: Event, at_ms: int | None = None) -> None:
        """Applies an event of the server's, now or at `at_ms` since the deal."""
        at_ms = self.elapsed_ms if at_ms is None else at_ms
        self._apply(LogEntry(event.seat, None, at_ms, {"event": event.kind}))

    def leave(self) -> None:
        """Gives the play up, unless it has ended."""
        if self.play.status == "playing":
            self.apply_event(Event("leave"))

    def apply_deadlines(self) -> bool:
        """Applies every deadline that has passed, and says whether there was one."""
        while (due_ms := self.play.deadline_ms()) is not None and due_ms <= self.now_ms:
            if due_ms < current_site.up_since_ms <= self.now_ms:
                self.apply_event(Event("resume"))
            else:
                self.apply_event(Event("deadline"), due_ms - self.play.created_ms)
        return bool(self._entries)

    def commit(self) -> bool:
        """Stores the change. Returns False if somebody else changed the play first."""
        if self.is_empty:
            return True
        self.play.revision += 1
        if self._entries:
            self.play.updated_ms = self.play.created_ms + self._entries[-1].at_ms
        return self._store()

    def store_log(self) -> None:
        """Appends the new entries to the log, in the current transaction."""
        for seq, entry in enumerate(self._entries, start=self._before.logged):
            row = {"seat": entry.seat, "turn": entry.turn, "at_ms": entry.at_ms}
            INSERT_ENTRY.execute(
                {"play_id": self.play.id, "seq": seq, "move": to_json(entry.fields), **row}
            )

    def _apply(self, entry: LogEntry, move: Move | None = None) -> None:
        play = self.play
        before, self._outcomes = self._outcomes, log.apply_entry(play, entry, move)
        self._entries.append(entry)
        for seat, old, new in zip(play.seats, before, self._outcomes, strict=True):
            if log.is_new_score(old, new) and (player_id := play.holder(seat)):
                earned_ms = play.created_ms + entry.at_ms
                self._results.append(recording.new_result(play, player_id, new, earned_ms))

    @transactional
    def _store(self) -> bool:
        play, before = self.play, self._before
        values, old_values = play.to_values(), before.to_values()
        values.update(play_id=play.id, read_revision=before.revision, state=to_json(play.state))
        if not UPDATE_IF_UNCHANGED.execute(values).rowcount:
            return False
        self.store_log()
        if others := {
            name: values[name] for name in OTHER_COLUMNS if values[name] != old_values[name]
        }:
            db.session.execute(update(Play).filter_by(id=play.id).values(others))
        self._store_scores()
        saves.update_autosave(before, play)
        for write in self.extra_writes:
            write()
        for topic in before.topics:
            publish(topic)
        return True

    def _store_scores(self) -> None:
        if not self.play.unranked:
            for result in self._results:
                recording.record_result(result)
        elif not self._before.unranked:
            recording.withdraw_results(self.play.id)
