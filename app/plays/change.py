"""A change to one play. It is worked out in memory, then stored whole or not at all."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection, bindparam

from app.core.site import Site
from app.db.notices import notify
from app.db.prepared import Prepared
from app.plays import log, saves
from app.plays.log import Entry
from app.plays.play import Play, encode
from app.plays.tables import moves, plays
from app.rules.contract import Event, Move
from app.scores import recording

# No index covers these, which keeps the common write small.
EVERY_CHANGE = ("status", "score", "unranked", "revision", "logged", "turn1", "turn2", "updated_ms")
SOME_CHANGES = ("seat1_id", "seat2_id", "house_seat", "invite", "next_play_id", "wall_id")

SWAP = Prepared(
    plays.update()
    .where(plays.c.id == bindparam("play_id"), plays.c.revision == bindparam("seen"))
    .values({name: bindparam(name) for name in ("state", *EVERY_CHANGE)})
)
APPEND = Prepared(
    moves.insert().values({column: bindparam(column.name) for column in moves.c}).inline()
)


def play_topic(play_id: str) -> str:
    return f"play {play_id}"


def wall_topic(wall_id: int) -> str:
    return f"wall {wall_id}"


class Change:
    def __init__(self, site: Site, play: Play) -> None:
        self.site = site
        self.play = replace(play)
        self.elapsed_ms = play.elapsed_ms(site.clock())
        self.also: list[Callable[[Connection], object]] = []
        """More writes for the same transaction."""
        self._before = play
        self._entries: list[Entry] = []
        self._outcomes = log.outcomes(play)
        self._earned: list[recording.Result] = []

    @property
    def now_ms(self) -> int:
        return self.play.created_ms + self.elapsed_ms

    def move(self, seat: int, move: Move) -> None:
        fields = move.model_dump(exclude_unset=True)
        self._log(Entry(seat, self.play.turn_of(seat), self.elapsed_ms, fields), move)

    def happen(self, event: Event, at_ms: int | None = None) -> None:
        at_ms = self.elapsed_ms if at_ms is None else at_ms
        self._log(Entry(event.seat, None, at_ms, {"event": event.kind}))

    def leave(self) -> None:
        if self.play.status == "playing":
            self.happen(Event("leave"))

    def meet_deadlines(self) -> bool:
        """Says whether any had passed."""
        while (due_ms := self.play.deadline_ms()) is not None and due_ms <= self.now_ms:
            if due_ms < self.site.running_since_ms <= self.now_ms:
                self.happen(Event("resume"))
            else:
                self.happen(Event("deadline"), due_ms - self.play.created_ms)
        return bool(self._entries)

    def commit(self) -> bool:
        """False if somebody else changed the play first."""
        if self.play == self._before:
            return True
        self.play.revision += 1
        if self._entries:
            self.play.updated_ms = self.play.created_ms + self._entries[-1].at_ms
        return self.site.db.write(self._store)

    def store_log(self, tx: Connection) -> None:
        for seq, entry in enumerate(self._entries, start=self._before.logged):
            row = {"seat": entry.seat, "turn": entry.turn, "at_ms": entry.at_ms}
            APPEND.run(
                tx, {"play_id": self.play.id, "seq": seq, "move": encode(entry.fields), **row}
            )

    def _log(self, entry: Entry, move: Move | None = None) -> None:
        play = self.play
        before, self._outcomes = self._outcomes, log.advance(play, entry, move)
        self._entries.append(entry)
        for seat, old, new in zip(play.seats, before, self._outcomes, strict=True):
            if log.earns(old, new) and (player_id := play.holder(seat)):
                scored = (new.score, *new.ties, play.created_ms + entry.at_ms)
                where = (play.game, play.mode, play.daily)
                self._earned.append(recording.Result(play.id, player_id, *where, *scored))

    def _store(self, tx: Connection) -> bool:
        play, before = self.play, self._before
        row = {name: getattr(play, name) for name in EVERY_CHANGE}
        row.update(play_id=play.id, seen=before.revision, state=encode(play.state))
        if not SWAP.run(tx, row).rowcount:
            return False
        self.store_log(tx)
        if rare := {
            name: getattr(play, name)
            for name in SOME_CHANGES
            if getattr(play, name) != getattr(before, name)
        }:
            tx.execute(plays.update().filter_by(id=play.id).values(rare))
        self._store_scores(tx)
        saves.keep_up(tx, before, play)
        for job in self.also:
            job(tx)
        notify(tx, play_topic(play.id))
        if before.wall_id:
            notify(tx, wall_topic(before.wall_id))
        return True

    def _store_scores(self, tx: Connection) -> None:
        if not self.play.unranked:
            for result in self._earned:
                recording.record(tx, result)
        elif not self._before.unranked:
            recording.withdraw(tx, self.play.id, self.now_ms)
