"""Rooms for a term: points, teams, passes, and tables of past rounds, results and attempts."""

import hmac
import json
from itertools import count
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

NO_SCORE: list[Any] = [0, 0, 0, 0, 0, 0, None]
MOST_DEALS_SKIPPED = 20
"""A deleted account has taken its plays along, so some of a round's deals may be missing."""


def upgrade() -> None:
    for table, name, kind, default in (
        ("rooms", "title", sa.Text, ""),
        ("rooms", "scoring", sa.String(8), "score"),
        ("rooms", "teams", sa.Text, "[]"),
        ("rooms", "lineup", sa.Text, "[]"),
        ("rooms", "is_kept", sa.Boolean, sa.false()),
        ("rooms", "shows_everybody", sa.Boolean, sa.false()),
        ("rooms", "is_warm_up", sa.Boolean, sa.false()),
        ("rooms", "is_settled", sa.Boolean, sa.false()),
        ("rooms", "resumes_ms", sa.BigInteger, "0"),
        ("rooms", "given_back_ms", sa.BigInteger, "0"),
        ("room_members", "tally", sa.Text, "[]"),
        ("room_members", "earlier", sa.Text, "[]"),
        ("room_members", "is_listed", sa.Boolean, sa.false()),
        ("room_members", "passes_replaced", sa.Integer, "0"),
        ("room_members", "came_ms", sa.BigInteger, "0"),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.add_column("rooms", sa.Column("seen_ms", sa.BigInteger))
    op.create_index("ix_rooms_seen_ms", "rooms", ["seen_ms"])
    op.add_column("room_members", sa.Column("team", sa.Integer))
    rounds, results, attempts = _create_tables()
    for room in _read("SELECT * FROM rooms"):
        members = _read("SELECT * FROM room_members WHERE room_code = :code", code=room.code)
        plan = {name: getattr(room, name) for name in ("game", "mode", "variant", "seconds")}
        past = [{"room_code": room.code, "number": n, **plan} for n in range(1, room.round)]
        op.bulk_insert(rounds, past)
        op.bulk_insert(results, _split_tallies(room, members))
    op.bulk_insert(attempts, _attempts())
    op.drop_column("room_members", "tallies")


def _create_tables() -> tuple[sa.Table, sa.Table, sa.Table]:
    def member_id() -> sa.Column[int]:
        member = sa.ForeignKey("room_members.id", ondelete="CASCADE")
        return sa.Column("member_id", sa.Integer, member, primary_key=True)

    rounds = op.create_table(
        "room_rounds",
        sa.Column(
            "room_code",
            sa.String(8),
            sa.ForeignKey("rooms.code", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("mode", sa.String(32), nullable=False),
        sa.Column("variant", sa.String(48), nullable=False),
        sa.Column("seconds", sa.Integer, nullable=False),
        sa.Column("started_ms", sa.BigInteger),
    )
    results = op.create_table(
        "room_results",
        member_id(),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("rank", sa.Integer),
        sa.Column("points", sa.Integer, nullable=False),
    )
    attempts = op.create_table(
        "room_attempts",
        member_id(),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("play_id", sa.String(24), sa.ForeignKey("plays.id", ondelete="SET NULL")),
        sa.Column("status", sa.String(8), nullable=False),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
    )
    op.create_index("ix_room_attempts_play_id", "room_attempts", ["play_id"])
    return rounds, results, attempts


def _read(query: str, **values: object) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), values))


def _split_tallies(room: Any, members: list[Any]) -> list[dict[str, Any]]:
    """Stores each member's current tally and the sum of the others, and returns those others."""
    tallies = {each.id: [*json.loads(each.tallies), *[NO_SCORE] * room.round] for each in members}
    results = []
    for at in range(room.round - 1):
        keys = {member: (-own[at][0], *own[at][1:4]) for member, own in tallies.items()}
        ranked = sorted(
            keys[each.id] for each in members if keys[each.id][0] and not each.is_removed
        )
        steps = len(ranked) - 1
        for member in members:
            score, solved = tallies[member.id][at][0], tallies[member.id][at][4]
            rank, points = None, 0
            if score and not member.is_removed:
                rank = ranked.index(keys[member.id]) + 1
                points = (201 * steps - 100 * (rank - 1)) // (2 * steps) if steps else 100
            if score:
                figures = {"score": score, "solved": solved, "rank": rank, "points": points}
                results.append({"member_id": member.id, "round": at + 1, **figures})
    update = sa.text("UPDATE room_members SET tally = :tally, earlier = :earlier WHERE id = :id")
    for member_id, own in tallies.items():
        past = [NO_SCORE, *own[: room.round - 1]]
        sums = [sum(tally[field] for tally in past) for field in range(5)]
        best = max(past, key=lambda tally: tally[5])[5:]
        points = sum(each["points"] for each in results if each["member_id"] == member_id)
        stored = {"tally": own[room.round - 1], "earlier": [*sums, *best, points]}
        op.get_bind().execute(
            update, {"id": member_id} | {name: json.dumps(each) for name, each in stored.items()}
        )
    return results


def _attempts() -> list[dict[str, Any]]:
    """Finds each contest's plays. A play's key tells its round, and which deal of it it was."""
    found: dict[str, list[Any]] = {}
    for play in _read(
        "SELECT plays.id, plays.secret, plays.status, contest_score, turn1, code, round, "
        "rooms.secret AS room_secret, room_members.id AS member_id FROM plays "
        "JOIN rooms ON rooms.code = plays.room_code JOIN room_members "
        "ON room_members.room_code = rooms.code AND room_members.player_id = plays.seat1_id"
    ):
        found.setdefault(play.code, []).append(play)
    attempts = {}
    for plays in found.values():
        deals = _deals(plays[0].room_secret, plays[0].round, {play.secret for play in plays})
        for play in plays:
            if play.secret in deals:
                round_number, number = deals[play.secret]
                attempts[play.member_id, play.secret] = {
                    "member_id": play.member_id,
                    "round": round_number,
                    "number": number,
                    "play_id": play.id,
                    "status": "over" if play.status == "playing" else play.status,
                    "score": json.loads(play.contest_score or "[0]")[0],
                    "moves": play.turn1,
                }
    return list(attempts.values())


def _deals(room_secret: str, rounds: int, secrets: set[str]) -> dict[str, tuple[int, int]]:
    deals = {}
    for round_number in range(1, rounds + 1):
        last_found = 0
        for at in count():
            label = f"{round_number} {at}".encode()
            secret = hmac.digest(bytes.fromhex(room_secret), label, "sha256").hex()
            if secret in secrets:
                deals[secret], last_found = (round_number, at + 1), at
            elif at > last_found + MOST_DEALS_SKIPPED:
                break
    return deals
