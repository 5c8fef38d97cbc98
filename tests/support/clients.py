"""A player with a cookie jar, in process or over HTTP."""

import json
import re
import time
from typing import NamedTuple

import requests

from tests.support import solvers

API = "/api/v1"
PASSWORD = "lanterns over the harbour"


class Answer(NamedTuple):
    status: int
    json: dict
    headers: dict

    def ok(self, status=200):
        assert self.status == status, self.json
        return self.json

    @property
    def refusal(self):
        assert self.headers["Content-Type"] == "application/problem+json"
        assert self.json["status"] == self.status
        assert self.json["detail"]
        return self.status, self.json["code"]


class Client:
    def get(self, path, **options):
        return self.send("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.send("POST", path, json=body, **options)

    def sign_up(self, username, password=PASSWORD):
        self.account = self.post("/accounts", {"username": username, "password": password}).ok(201)
        return self

    def log_in(self, username, password=PASSWORD):
        return self.post("/login", {"username": username, "password": password})

    def deal(self, game, **fields):
        return self.post("/plays", {"game": game, **fields}).ok(201)

    def read(self, play):
        return self.get(f"/plays/{play['id']}").ok()

    def try_moves(self, play, *moves, **fields):
        turn = play["turns"][fields["seat"] - 1] if "seat" in fields else play["turn"]
        return self.post(f"/plays/{play['id']}/moves", {"turn": turn, "moves": moves, **fields})

    def move(self, play, *moves, **fields):
        return self.try_moves(play, *moves, **fields).ok()

    def stored_moves(self, play):
        steps = self.get(f"/plays/{play['id']}/replay").ok()["moves"]
        return [step["move"] for step in steps if "event" not in step["move"]]

    def leave(self, play):
        return self.post(f"/plays/{play['id']}/leave").ok()

    def board(self, game, query=""):
        return self.get(f"/leaderboards/{game}?{query}").ok()

    def ranking(self, game, query=""):
        return [(entry["username"], entry["score"]) for entry in self.board(game, query)["entries"]]

    def repeat_rounds(self, play, rounds):
        """Plays a memory game at a pace that stays ranked."""
        for _ in range(rounds):
            sequence = play["view"]["sequence"]
            self.wait(300 * len(sequence))
            play = self.move(play, *({"press": pad} for pad in sequence))
        return play

    def slip(self, play):
        view = play["view"]
        return self.move(play, {"press": (view["sequence"][view["position"]] + 1) % 4})

    def score_in_simon(self, rounds, **fields):
        return self.slip(self.repeat_rounds(self.deal("simon", mode="strict", **fields), rounds))

    def solve(self, play):
        solve = solvers.solve_tiles if play["game"] == "tiles" else solvers.solve_pipes
        moves = solve(play["view"])
        for start in range(0, len(moves), 100):
            self.wait(50 * len(moves[start : start + 100]))
            play = self.move(play, *moves[start : start + 100])
        return play

    def slide(self, play, times):
        for _ in range(times):
            if play["status"] == "playing":
                self.wait(50)
                play = self.move(play, solvers.careless_4096_move(play["view"]))
        return play

    def answer_duel(self, play, seat, right=True):
        play = self.read(play)
        self.wait(play["view"]["opens_in_ms"] + 20)
        steps = play["view"]["sequence"]
        if not right:
            steps = ["up" if steps[0] != "up" else "down"]
        return self.move(play, *({"step": step} for step in steps), seat=seat)


class LocalClient(Client):
    def __init__(self, arcade, address):
        self.web = arcade.app.test_client()
        self.web.environ_base["REMOTE_ADDR"] = address
        self.wait = arcade.clock.advance
        self.origin = "http://localhost"

    def send(self, method, path, json=None, **options):
        if json is not None:
            options["json"] = json
        response = self.web.open(API + path, method=method, **{"base_url": self.origin} | options)
        return Answer(response.status_code, response.get_json(silent=True), response.headers)

    def events(self, path, **options):
        with self.web.get(API + path, **options) as response:
            assert response.status_code == 200, response.text
            yield from _events(response.response)


class HttpClient(Client):
    def __init__(self, url):
        self.url = url
        self.web = requests.Session()
        self.web.trust_env = False

    def wait(self, duration_ms):
        time.sleep(duration_ms / 1000)

    def send(self, method, path, **options):
        response = self.web.request(method, self.url + API + path, timeout=120, **options)
        is_json = response.content and "json" in response.headers.get("Content-Type", "")
        return Answer(response.status_code, response.json() if is_json else None, response.headers)

    def events(self, path, **options):
        with self.web.get(self.url + API + path, stream=True, timeout=30, **options) as response:
            assert response.status_code == 200, response.text
            yield from _events(response.iter_lines(chunk_size=None))


def hidden_fields(client, page="/login"):
    """The hidden fields that every form on a page has."""
    pattern = r'name="(csrf_token|request_key|player)" value="([^"]+)"'
    return dict(re.findall(pattern, client.web.get(page).text))


def submit(client, path, **fields):
    """Sends a form of an in-process site, with no hidden field but its token."""
    return client.web.post(path, data={"csrf_token": hidden_fields(client)["csrf_token"], **fields})


def _events(lines):
    return (json.loads(line[6:]) for line in lines if line.startswith(b"data: "))
