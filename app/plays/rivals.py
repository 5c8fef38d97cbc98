"""The results of "Beat this" links, and the tally between two players."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, insert, literal, select
from sqlalchemy.orm import aliased

from app.db import db
from app.models import Play, Player, RivalAttempt

ATTEMPTS_READ = 200
"""Every list and tally looks at so many of the newest attempts, which bounds a page's time."""
RIVALS_ON_HOME = 3
RESULTS_ON_LINK = 10


class Tally(NamedTuple):
    """How many links one player has won, lost and drawn against another."""

    won: int
    lost: int
    drawn: int


@dataclass
class BestTry:
    """A friend's best finished try at one link."""

    game: str
    sent_play_id: str
    sender_id: int | None
    sender_score: int
    play_id: str
    friend_id: int
    friend_score: int
    ended_ms: int
    """When the latest of the friend's attempts ended."""
    tries: int = 1

    def lead_of(self, player_id: int | None) -> int:
        """Returns by how much the friend or the sender is ahead."""
        lead = self.friend_score - self.sender_score
        return lead if player_id == self.friend_id else -lead

    def opponent_of(self, player_id: int) -> int | None:
        return self.sender_id if player_id == self.friend_id else self.friend_id

    def play_to_beat(self, player_id: int) -> str:
        """Returns the id of the opponent's play."""
        return self.sent_play_id if player_id == self.friend_id else self.play_id


class Rivalry(NamedTuple):
    """A best try as a page shows it. A guest has no name, and only the two have a tally."""

    best_try: BestTry
    name: str | None
    tally: Tally | None


def note_attempt(play: Play) -> None:
    """Records a "Beat this" play, in the transaction that stores it."""
    values = (literal(value) for value in (play.id, play.seat1_id, play.created_ms))
    row = select(*values, Play.id, Play.seat1_id).where(Play.id == play.rival_id)
    columns = ["play_id", "friend_id", "created_ms", "sent_play_id", "sender_id"]
    db.session.execute(insert(RivalAttempt).from_select(columns, row))


def latest_rivalries(player: Player) -> list[Rivalry]:
    """Lists the newest best try with each of the player's latest rivals, under the rival's name."""
    tries = [
        *_best_tries(RivalAttempt.sender_id == player.id),
        *_best_tries(RivalAttempt.friend_id == player.id),
    ]
    latest: dict[int, BestTry] = {}
    for best_try in sorted(tries, key=lambda each: -each.ended_ms):
        if (other := best_try.opponent_of(player.id)) and len(latest) < RIVALS_ON_HOME:
            latest.setdefault(other, best_try)
    return [Rivalry(each, _name(other), _tally(player.id, other)) for other, each in latest.items()]


def link_results(sent: Play, viewer: Player | None) -> list[Rivalry]:
    """Lists the best results of a link, and the viewer's own, under the friends' names."""
    tries = _best_tries(RivalAttempt.sent_play_id == sent.id)
    tries.sort(key=lambda each: (-each.friend_score, each.ended_ms))
    viewer_id = viewer.id if viewer else None
    shown = tries[:RESULTS_ON_LINK]
    shown += [each for each in tries[RESULTS_ON_LINK:] if each.friend_id == viewer_id]
    return [Rivalry(each, _name(each.friend_id), _tally_for(viewer_id, each)) for each in shown]


def _tally_for(viewer_id: int | None, best_try: BestTry) -> Tally | None:
    if viewer_id is None or viewer_id not in (best_try.sender_id, best_try.friend_id):
        return None
    other = best_try.opponent_of(viewer_id)
    return _tally(viewer_id, other) if other else None


def _tally(player_id: int, other_id: int) -> Tally:
    leads = [
        best_try.lead_of(player_id)
        for sender, friend in ((player_id, other_id), (other_id, player_id))
        for best_try in _best_tries(
            RivalAttempt.sender_id == sender, RivalAttempt.friend_id == friend
        )
    ]
    return Tally(sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads), leads.count(0))


def _name(player_id: int) -> str | None:
    player = db.session.get(Player, player_id)
    return player.public_name if player else None


def _best_tries(*wanted: ColumnElement[bool]) -> list[BestTry]:
    """Returns the best try for each link and friend among the newest attempts that match."""
    newest = select(RivalAttempt).where(*wanted).order_by(RivalAttempt.created_ms.desc())
    attempt = aliased(RivalAttempt, newest.limit(ATTEMPTS_READ).subquery())
    sent = aliased(Play)
    # One that is unfinished, or was given up with no score, is no result. With a move, it is a try.
    is_result = (Play.status != "playing") & ((Play.status != "over") | (Play.score > 0))
    rows = (
        select(Play.game, sent.id, attempt.sender_id, sent.score)
        .add_columns(Play.id, attempt.friend_id, Play.score, Play.updated_ms)
        .select_from(attempt)
        .join(Play, Play.id == attempt.play_id)
        .join(sent, sent.id == attempt.sent_play_id)
        .where(attempt.friend_id.is_distinct_from(attempt.sender_id), Play.has_rules())
        .where(Play.score_is_shown(), sent.score_is_shown())
        .add_columns(is_result)
        .where(is_result | Play.has_moves())
        .order_by(is_result.desc(), Play.score.desc(), Play.updated_ms)
    )
    best: dict[tuple[str, int], BestTry] = {}
    for *row, has_result in db.session.execute(rows):
        attempt_made = BestTry(*row)
        key = (attempt_made.sent_play_id, attempt_made.friend_id)
        if kept := best.get(key):
            kept.tries += 1
            if has_result:
                kept.ended_ms = max(kept.ended_ms, attempt_made.ended_ms)
        elif has_result:
            best[key] = attempt_made
    return list(best.values())
