"""A change to one play. It is worked out in memory, then stored whole or not at all."""

from collections.abc import Callable

from sqlalchemy import update

from app.core.site import current_site, now_ms
from app.db import db, transactional
from app.db.database import current_database
from app.db.pubsub import publish
from app.models import Play, Result
from app.models.plays import PLAY_COLUMNS
from app.models.types import to_json
from app.plays import log, storing
from app.rules.contract import Event, LogEntry, Move, Outcome
from app.scores import recording
from app.scores.periods import is_daily_open

OTHER_COLUMNS = tuple(name for name in PLAY_COLUMNS if name not in storing.MOVE_COLUMNS)
# A play that is unranked for any other reason keeps the score that it had earned until then.
DISQUALIFYING = ("too_fast",)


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
        return self.play.started_ms + self.elapsed_ms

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

    def stop_if_ranked(self) -> None:
        """Ends an unfinished, ranked play. Its score counts as it stands."""
        if self.play.status == "playing" and not self.play.unranked:
            self._stop(self.elapsed_ms)

    def apply_deadlines(self) -> bool:
        """Applies what the passing of time does to the play, and says whether that was anything."""
        play = self.play
        if play.status != "playing":
            return False
        if play.daily_entry and not play.unranked and not is_daily_open(play.daily):
            play.unranked = "late"
        if self._was_interrupted():
            self.apply_event(Event("resume"))
        until_ms = min(self.now_ms, play.closes_ms or self.now_ms)
        while (due_ms := play.deadline_ms()) is not None and due_ms <= until_ms:
            self.apply_event(Event("deadline"), due_ms - play.started_ms)
        if until_ms < self.now_ms and play.status == "playing":
            self._stop(max(until_ms, play.updated_ms) - play.started_ms)
        return bool(self._entries) or play.unranked != self._before.unranked

    def commit(self) -> bool:
        """Stores the change. Returns False if somebody else changed the play first."""
        if self.is_empty:
            return True
        self.play.revision += 1
        if self._entries:
            self.play.updated_ms = self.play.started_ms + self._entries[-1].at_ms
        may_batch = not current_database().is_sqlite and self._is_moves_only()
        return (may_batch and storing.store_in_batch(self.play, self._entries)) or self._store()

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
        for seat, old, new in zip(play.seats, before, self._outcomes, strict=True):
            if (
                log.is_new_score(old, new)
                and not play.unranked
                and (player_id := play.holder(seat))
            ):
                earned_ms = play.started_ms + entry.at_ms
                self._results.append(recording.new_result(play, player_id, new, earned_ms))

        if play.closes_ms is not None:
            self._note_contest_score(before[0], self._outcomes[0], play.started_ms + entry.at_ms)

    def _stop(self, at_ms: int) -> None:
        self._apply(LogEntry(0, None, at_ms, {"event": "leave", "keep_score": True}))

    def _note_contest_score(self, old: Outcome, new: Outcome, at_ms: int) -> None:
        """Keeps the score as it changes, whether or not a leaderboard would have it yet."""
        if new.unranked in DISQUALIFYING:
            self.play.contest_score = None
        elif new.score != old.score and not new.unranked:
            self.play.contest_score = to_json([new.score, *new.ties, at_ms]) if new.score else None

    def _other_changes(self) -> dict[str, object]:
        new, old = vars(self.play), vars(self._before)
        return {name: new[name] for name in OTHER_COLUMNS if new[name] != old[name]}

    def _is_moves_only(self) -> bool:
        """Says whether there is nothing to store but the new state and its log entries."""
        has_side_effects = self._results or self.extra_writes or self._other_changes()
        return bool(self._entries) and not (has_side_effects or self._before.topics)

    @transactional
    def _store(self) -> bool:
        play, before = self.play, self._before
        if not storing.update_if_unchanged(play, before):
            return False
        self.store_log()
        if others := self._other_changes():
            db.session.execute(update(Play).filter_by(id=play.id).values(others))
        self._store_scores()
        for write in self.extra_writes:
            write()
        for topic in before.topics:
            publish(topic)
        return True

    def _store_scores(self) -> None:
        for result in self._results:
            recording.record_result(result)
        if self.play.unranked in DISQUALIFYING and not self._before.unranked:
            recording.withdraw_results(self.play.id)
