"""A whole school in one room, with every member's page and the big screen open. The limits are on."""

import json
import threading
import time
from contextlib import closing

from sqlalchemy import Text, cast, update

from app.models import RoomMember
from benchmarks.figures import Figure, percentile
from benchmarks.traffic import drained, open_stream, run
from tests.support import solvers
from tests.support.arcade import Arcade
from tests.support.postgres import Postgres
from tests.support.rooms import Contest
from tests.support.server import Server

MEMBERS = 300
MOVES = 60
ROUNDS = 100


class Member:
    """Repeats a scout's moves of 4096, which are legal for all since all have the same deal."""

    def __init__(self, client, play, moves):
        self.id, self.moves, self.sent_at = client.member_id, moves, []
        self.path = f"/api/v1/plays/{play['id']}/moves"
        self.headers = f"Host: localhost\r\nCookie: afterglow={client.web.cookies['afterglow']}\r\n"

    def next_request(self):
        turn = len(self.sent_at)
        self.sent_at.append(time.perf_counter())
        body = json.dumps({"turn": turn, "moves": [self.moves[turn]]})
        content = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        return f"POST {self.path} HTTP/1.1\r\n{self.headers}{content}".encode()


def measure(folder):
    with Server(folder / "sqlite") as site:
        yield from _contest(site, "", has_targets=True)
    yield _term(folder / "term")
    postgres = Postgres()
    try:
        with Server(folder / "postgres", database_url=postgres.new_database()) as site:
            yield from _contest(site, " on PostgreSQL", has_targets=False)
    finally:
        postgres.remove()


def _contest(site, where, has_targets):
    contest = Contest(site.client(), site.client, "4096", "classic", 1_200, teams=8)
    clients = [contest.join(f"Pupil {number}") for number in range(MEMBERS)]
    contest.do("start")
    moves, scores = _scout(contest)
    members = [Member(client, contest.deal(client), moves) for client in clients]
    own_stream = f"/api/v1{contest.path}/members/me/events"
    events = []

    def watch_screen():
        for room in contest.host.events(f"{contest.path}/events"):
            events.append(
                (time.perf_counter(), {row["id"]: row["score"] for row in room["standings"]})
            )
            if room["status"] == "ended":
                return

    with drained([open_stream(site, own_stream, member.headers) for member in members]):
        screen = threading.Thread(target=watch_screen)
        screen.start()
        time.sleep(1)
        traffic = run(
            site, members, lambda: max(len(each.sent_at) for each in members[:9]) < MOVES - 3, 0.5
        )
        time.sleep(1)
        contest.do("end")
        screen.join()
    delays_ms = [
        1000 * (next(at for at, shown in events if shown[member.id] >= scores[turn + 1]) - sent_at)
        for member in members
        for turn, sent_at in enumerate(member.sent_at)
        if scores[turn + 1] > scores[turn]
    ]
    delay_ms = percentile(delays_ms, 95)
    yield Figure(
        f"A move in a room of {MEMBERS} with teams{where}, p99",
        f"{traffic.p99_ms:.0f} ms, at {traffic.per_second:.0f} moves/s",
        *(("under 100 ms", traffic.p99_ms < 100) if has_targets else ()),
    )
    yield Figure(
        "From a move's request to its score at the big screen, p95",
        f"{delay_ms:.0f} ms",
        *(("within 500 ms", delay_ms <= 500) if has_targets else ()),
    )


def _term(folder):
    """Times the standings of a kept room in which everybody has played every round."""
    arcade = Arcade(folder, rate_limits="off")
    with closing(arcade.site):
        options = {"scoring": "points", "teams": 8, "keep": True}
        contest = Contest(arcade.member("Teacher"), arcade.guest, **options)
        for number in range(MEMBERS):
            contest.join(f"Pupil {number}")
        for number in range(ROUNDS - 1):
            contest.do("start")
            score = cast((RoomMember.id + number) % 20 + 1, Text)
            arcade.write(update(RoomMember).values(attempts=1, tally="[" + score + "]"))
            contest.next_round()
        times_ms = []
        for _ in range(40):
            started = time.perf_counter()
            contest.read()
            times_ms.append(1000 * (time.perf_counter() - started))
    slowest = percentile(times_ms, 95)
    measured = f"The standings of {MEMBERS} members in round {ROUNDS}, p95"
    return Figure(measured, f"{slowest:.0f} ms", "under 100 ms", slowest < 100)


def _scout(contest):
    """Returns some moves, and the score before and after each."""
    scout = contest.join("Scout")
    play, moves, scores = contest.deal(scout), [], [0]
    for _ in range(MOVES):
        moves.append(solvers.next_4096_move(play["view"], 2))
        scout.wait(50)
        play = scout.move(play, moves[-1])
        scores.append(play["score"])
    return moves, scores
