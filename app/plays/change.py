"""A change to one play. It is worked out in memory, then stored whole or not at all."""

from collections.abc import Callable
from functools import partial
from typing import Any

from app.core.site import current_site, now_ms
from app.db import transactional
from app.db.database import current_database, current_extension
from app.db.fast import group_commit
from app.db.pubsub import publish
from app.models import Play, Result
from app.plays import hooks, log, storing
from app.rules.contract import Event, LogEntry, Move
from app.scores import recording
from app.scores.periods import is_daily_open

# A play that is unranked for any other reason keeps the score that it had earned until then.
DISQUALIFYING = ("too_fast",)


class Change:
    """Edits a copy of a play, `self.play`, and collects the log entries and scores to store."""

    def __init__(self, play: Play) -> None:
        self._outcomes = log.outcomes(play)
        self.play = play.copy()
        self._before = vars(self.play).copy()
        self.elapsed_ms = play.elapsed_ms(now_ms())
        self.extra_writes: list[Callable[[], object]] = []
        """More writes for the same transaction."""
        self._topics = hooks.topics_of(play)
        self._entries: list[LogEntry] = []
        self._moves = 0
        self._results: list[Result] = []

    @property
    def now_ms(self) -> int:
        return self.play.started_ms + self.elapsed_ms

    @property
    def is_empty(self) -> bool:
        return not self._entries and vars(self.play) == self._before

    def apply_move(self, seat: int, move: Move) -> None:
        """Applies a player's move, or raises `Forbidden`."""
        fields = move.model_dump(exclude_unset=True)
        self._apply(LogEntry(seat, self.play.turn_of(seat), self.elapsed_ms, fields), move)
        self._moves += 1

    def apply_event(self, event: Event, at_ms: int | None = None) -> None:
        """Applies an event of the server's, now or at `at_ms` since the deal."""
        at_ms = self.elapsed_ms if at_ms is None else at_ms
        self._apply(LogEntry(event.seat, None, at_ms, {"event": event.kind}))

    def leave(self) -> None:
        """Gives the play up, unless it has ended."""
        if self.play.status == "playing":
            self.apply_event(Event("leave"))

    def give_up(self, seat: int) -> None:
        """Leaves the play at a player's wish. In a contest's match, that loses it."""
        if self.play.status == "playing" and self.play.is_contest_match:
            self.apply_event(Event("forfeit", seat))
        self.leave()

    def stop_if_ranked(self) -> None:
        """Ends an unfinished, ranked play. Its score counts as it stands."""
        if self.play.status == "playing" and self.play.is_ranked:
            self._stop(self.elapsed_ms)

    def apply_deadlines(self) -> bool:
        """Applies what the passing of time does to the play, and says whether that was anything."""
        play = self.play
        if play.status != "playing":
            return False
        if play.kind == "daily" and play.is_ranked and not is_daily_open(play.daily):
            play.unranked = "late"
        if play.closes_ms is None and play.deadline_ms() is None:
            return not self.is_empty
        if self._was_interrupted():
            self.apply_event(Event("resume"))
        until_ms = min(self.now_ms, play.closes_ms or self.now_ms)
        while (due_ms := play.deadline_ms()) is not None and due_ms <= until_ms:
            self.apply_event(Event("deadline"), due_ms - play.started_ms)
        if until_ms < self.now_ms and play.status == "playing":
            self._stop(max(until_ms, play.updated_ms) - play.started_ms)
        return not self.is_empty

    def commit(self) -> bool:
        """Stores the change. Returns False if somebody else changed the play first."""
        if self.is_empty:
            return True
        if self._entries:
            self.play.updated_ms = self.play.started_ms + self._entries[-1].at_ms
        values = vars(self.play)
        others = storing.other_changes(self._before, values)
        is_plain = self._entries and not (
            others or self._results or self.extra_writes or self._topics
        )
        may_batch = is_plain and not current_database().is_sqlite
        is_stored = may_batch and storing.store_in_batch(self.play, values, self._entries)
        # The group takes only prepared statements, which these two do not keep to.
        needs_session = self.extra_writes or self._is_disqualified()
        store = partial(self._store, values, others)
        if not (is_stored or (store() if needs_session else group_commit(store))):
            return False
        self.play.revision += 1
        if self._moves:
            current_extension().metrics.moves.inc(self._moves)
        return True

    def store_log(self) -> None:
        """Appends the new entries to the log, in the current transaction."""
        storing.insert_entries(self.play, self._entries)

    def _was_interrupted(self) -> bool:
        """Says whether the server has been down since the last change, to the players' cost."""
        play, due_ms = self.play, self.play.deadline_ms()
        if due_ms is None or not play.updated_ms < current_site.up_since_ms <= self.now_ms:
            return False
        return due_ms < current_site.up_since_ms or play.rules.restarts_after_outage(play.state)

    def _apply(self, entry: LogEntry, move: Move | None = None) -> None:
        play = self.play
        before, self._outcomes = self._outcomes, log.apply_entry(play, entry, move)
        self._entries.append(entry)
        at_ms = play.started_ms + entry.at_ms
        for seat, old, new in zip(play.seats, before, self._outcomes, strict=True):
            if (
                log.is_new_score(old, new)
                and play.is_ranked
                and not play.is_score_removed(seat)
                and (player_id := play.holder(seat))
            ):
                self._results.append(recording.new_result(play, player_id, new, at_ms))
        for each in hooks.current_hooks():
            each.after_entry(play, before[0], self._outcomes[0], at_ms)

    def _stop(self, at_ms: int) -> None:
        self._apply(LogEntry(0, None, at_ms, {"event": "leave", "keep_score": True}))

    @transactional
    def _store(self, values: dict[str, Any], others: tuple[str, ...]) -> bool:
        if not storing.update_if_unchanged(values, others):
            return False
        self.store_log()
        self._store_scores()
        for write in self.extra_writes:
            write()
        for topic in self._topics:
            publish(topic)
        return True

    def _store_scores(self) -> None:
        for result in self._results:
            recording.record_result(result)
        if self._is_disqualified():
            recording.withdraw_results(self.play.id)

    def _is_disqualified(self) -> bool:
        return self.play.unranked in DISQUALIFYING and not self._before["unranked"]
