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
class Contest:
    """A friend's best finished attempt at one link."""

    game: str
    challenge_id: str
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
        return self.challenge_id if player_id == self.friend_id else self.play_id


class Rivalry(NamedTuple):
    """A contest as a page shows it. A guest has no name, and only the two have a tally."""

    contest: Contest
    name: str | None
    tally: Tally | None


def note_attempt(play: Play) -> None:
    """Records a "Beat this" play, in the transaction that stores it."""
    values = (literal(value) for value in (play.id, play.seat1_id, play.created_ms))
    row = select(*values, Play.id, Play.seat1_id).where(Play.id == play.rival_id)
    columns = ["play_id", "friend_id", "created_ms", "challenge_id", "sender_id"]
    db.session.execute(insert(RivalAttempt).from_select(columns, row))


def latest_rivalries(player: Player) -> list[Rivalry]:
    """Lists the newest contest with each of the player's latest rivals, under the rival's name."""
    contests = [
        *_contests(RivalAttempt.sender_id == player.id),
        *_contests(RivalAttempt.friend_id == player.id),
    ]
    latest: dict[int, Contest] = {}
    for contest in sorted(contests, key=lambda each: -each.ended_ms):
        if (other := contest.opponent_of(player.id)) and len(latest) < RIVALS_ON_HOME:
            latest.setdefault(other, contest)
    return [Rivalry(each, _name(other), _tally(player.id, other)) for other, each in latest.items()]


def link_results(challenge: Play, viewer: Player | None) -> list[Rivalry]:
    """Lists the best results of a link, and the viewer's own, under the friends' names."""
    contests = _contests(RivalAttempt.challenge_id == challenge.id)
    contests.sort(key=lambda each: (-each.friend_score, each.ended_ms))
    viewer_id = viewer.id if viewer else None
    shown = contests[:RESULTS_ON_LINK]
    shown += [each for each in contests[RESULTS_ON_LINK:] if each.friend_id == viewer_id]
    return [Rivalry(each, _name(each.friend_id), _tally_for(viewer_id, each)) for each in shown]


def _tally_for(viewer_id: int | None, contest: Contest) -> Tally | None:
    if viewer_id is None or viewer_id not in (contest.sender_id, contest.friend_id):
        return None
    other = contest.opponent_of(viewer_id)
    return _tally(viewer_id, other) if other else None


def _tally(player_id: int, other_id: int) -> Tally:
    leads = [
        contest.lead_of(player_id)
        for sender, friend in ((player_id, other_id), (other_id, player_id))
        for contest in _contests(RivalAttempt.sender_id == sender, RivalAttempt.friend_id == friend)
    ]
    return Tally(sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads), leads.count(0))


def _name(player_id: int) -> str | None:
    player = db.session.get(Player, player_id)
    return player.public_name if player else None


def _contests(*wanted: ColumnElement[bool]) -> list[Contest]:
    """Returns a contest for each link and friend among the newest attempts that match."""
    newest = select(RivalAttempt).where(*wanted).order_by(RivalAttempt.created_ms.desc())
    attempt = aliased(RivalAttempt, newest.limit(ATTEMPTS_READ).subquery())
    challenge = aliased(Play)
    rows = (
        select(Play.game, challenge.id, attempt.sender_id, challenge.score)
        .add_columns(Play.id, attempt.friend_id, Play.score, Play.updated_ms)
        .select_from(attempt)
        .join(Play, Play.id == attempt.play_id)
        .join(challenge, challenge.id == attempt.challenge_id)
        .where(attempt.friend_id.is_distinct_from(attempt.sender_id), Play.has_rules())
        # A game that was given up with no score is no result.
        .where(Play.status != "playing", (Play.status != "over") | (Play.score > 0))
        .order_by(Play.score.desc(), Play.updated_ms)
    )
    best: dict[tuple[str, int], Contest] = {}
    for row in db.session.execute(rows):
        contest = Contest(*row)
        kept = best.setdefault((contest.challenge_id, contest.friend_id), contest)
        if kept is not contest:
            kept.tries += 1
            kept.ended_ms = max(kept.ended_ms, contest.ended_ms)
    return list(best.values())
