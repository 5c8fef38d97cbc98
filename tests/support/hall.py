"""A wall's evening, driven through the API."""

from contextlib import closing

from tests.support.server import wait_until

WALL = "/walls/library"


class Hall:
    """A wall, its operator, and the phones that keep asking for their places."""

    def __init__(self, arcade):
        self.arcade, self.key, self.operator = arcade, arcade.add_wall(), arcade.guest()
        self.headers = {"Authorization": f"Bearer {self.key}"}
        self.phones = []

    def try_join(self, phone, nickname):
        phone.wait(10)
        return phone.post(f"{WALL}/queue", {"code": self.key, "nickname": nickname})

    def join(self, *nicknames):
        for nickname in nicknames:
            self.phones.append(self.arcade.guest())
            self.try_join(self.phones[-1], nickname).ok()
        return self.phones

    def linger(self, seconds):
        for _ in range(seconds):
            self.operator.wait(1000)
            answers = [phone.post(f"{WALL}/queue", {"code": ""}) for phone in self.phones]
        return [answer.json for answer in answers]

    def beat(self, winner, loser, right_rounds=0):
        play = {"id": winner.post(f"{WALL}/queue", {"code": ""}).ok()["play"]}
        for number in range(right_rounds + 3):
            winner.answer_duel(play, winner.read(play)["seats"][0])
            loser.answer_duel(play, loser.read(play)["seats"][0], right=number < right_rounds)
            self.linger(1)

    def event(self):
        feeds = self.arcade.app.extensions.get("afterglow.feeds")
        wait_until(lambda: not feeds)  # A running feed would not notice that the clock has jumped.
        with closing(self.operator.events(f"{WALL}/events")) as events:
            return next(events)

    @property
    def evening(self):
        return self.event()["evening"]

    @property
    def best(self):
        return [(each["name"], each["score"]) for each in self.evening["best"]]

    @property
    def lamps(self):
        return [frame["rows"] for frame in self.event()["frames"]]

    def change(self, **changes):
        return self.operator.send("PATCH", f"{WALL}/controls", json=changes, headers=self.headers)

    def controls(self):
        return self.operator.get(f"{WALL}/controls", headers=self.headers).ok()
