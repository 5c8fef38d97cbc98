"""A room, driven through the API."""


class Contest:
    def __init__(self, host, new_client, game="simon", mode="strict", seconds=300, **fields):
        self.host, self.new_client, self.game = host, new_client, game
        self.created = host.post(
            "/rooms", {"game": game, "mode": mode, "seconds": seconds, **fields}
        ).ok(201)
        self.code = self.created["code"]
        self.path = f"/rooms/{self.code}"

    def try_join(self, client, nickname):
        return client.post(f"{self.path}/members", {"nickname": nickname})

    def join(self, nickname):
        client = self.new_client()
        client.member_id = self.try_join(client, nickname).ok(201)["me"]["id"]
        return client

    def do(self, action, body=None):
        return self.host.post(f"{self.path}/{action}", body).ok()

    def change(self, **changes):
        return self.host.send("PATCH", self.path, json=changes)

    def change_member(self, member, **changes):
        return self.host.send("PATCH", f"{self.path}/members/{member.member_id}", json=changes)

    def remove(self, member, query=""):
        self.host.send("DELETE", f"{self.path}/members/{member.member_id}?{query}").ok(204)

    def try_deal(self, client, **fields):
        return client.post("/plays", {"game": self.game, "room": self.code, **fields})

    def deal(self, client):
        return self.try_deal(client).ok(201)

    def score(self, client, rounds):
        """Plays one attempt of Simon."""
        return client.slip(client.repeat_rounds(self.deal(client), rounds))

    def finish_round(self):
        """Rings the bell, and waits for the last moves."""
        self.do("end")
        self.host.wait(2_001)

    def next_round(self, **plan):
        self.finish_round()
        room = self.do("rounds", {"round": self.read()["round"] + 1, **plan})
        self.game = room["game"]
        return room

    def passes(self):
        listed = self.host.get(f"{self.path}/passes").ok()["passes"]
        return {each["nickname"]: each for each in listed}

    def use_pass(self, client, typed):
        return client.post(f"{self.path}/members", {"pass": typed})

    def read(self):
        return self.host.get(self.path).ok()

    def standings(self, *fields):
        fields = fields or ("rank", "nickname", "score")
        return [tuple(row[name] for name in fields) for row in self.read()["standings"]]


class Knockout(Contest):
    """A knockout that has started. `members` has its players' clients, by their ids."""

    def __init__(self, host, new_client, size, game="blinks", mode="duel", **fields):
        super().__init__(host, new_client, game, mode, **fields)
        joined = [self.join(f"Player {number}") for number in range(1, size + 1)]
        self.members = {client.member_id: client for client in joined}
        self.do("start")

    def matches(self):
        return [match for stage in self.read()["bracket"] for match in stage]

    def open_matches(self):
        return [match for match in self.matches() if match["open"]]

    def players(self, match):
        return [self.members[each] for each in match["players"]]

    def sit(self, match):
        """Has both players turn up, and returns their play and them."""
        first, second = self.players(match)
        self.deal(first)
        return self.deal(second), first, second

    def play_out(self, match, winners=(1,)):
        """Plays a match of Simon Blinks in which only these seats answer right."""
        play, *players = self.sit(match)
        while play["status"] == "playing":
            for seat, client in enumerate(players, start=1):
                play = client.answer_duel(play, seat, right=seat in winners)
        return play

    def tell(self, match, action, **fields):
        return self.host.post(f"{self.path}/matches/{match['id']}/{action}", fields)
