"""Turns a bracket into what every round leaves behind: its members' tallies and attempts."""

from sqlalchemy import delete, insert, select

from app.db import db
from app.models import Play, Room, RoomAttempt, RoomMember
from app.rooms.knockout.bracket import Bracket, Match
from app.rooms.tallies import Tally


def store_tallies(room: Room, bracket: Bracket) -> None:
    """Ranks the members by how far they have got. In one round, those still in come first."""
    drawn = [each for match in bracket.stages[0] for each in match.players if each]
    for member in db.session.scalars(select(RoomMember).where(RoomMember.id.in_(drawn))).all():
        own, score = bracket.matches_of(member.id), bracket.score_of(member.id)
        wins = [each.play for each in own if each.ending == "played" and each.winner == member.id]
        tally = Tally(score, int(bool(score) and bracket.is_out(member.id)))
        if wins:
            tally = tally._replace(best_score=score, best_play=wins[-1])
        member.tally = list(tally)
        member.attempts = own[-1].stage + 1


def store_attempts(room: Room, match: Match, play: Play | None) -> None:
    """Lists a decided match for both its players, under the number of its round of the bracket."""
    forget_attempts(room, match)
    for seat, member_id in enumerate(match.players, start=1):
        if member_id is None or db.session.get(RoomMember, member_id) is None:
            continue
        attempt = insert(RoomAttempt).values(
            member_id=member_id,
            round=room.round,
            number=match.stage + 1,
            play_id=play.id if play else None,
            status="won" if member_id == match.winner else "lost",
            score=play.rules.outcome(play.state, seat).score if play else 0,
            moves=play.turn_of(seat) if play else 0,
        )
        db.session.execute(attempt)


def forget_attempts(room: Room, match: Match) -> None:
    listed = delete(RoomAttempt).filter_by(round=room.round, number=match.stage + 1)
    db.session.execute(listed.where(RoomAttempt.member_id.in_(filter(None, match.players))))
