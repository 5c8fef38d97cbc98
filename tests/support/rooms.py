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

    def read(self):
        return self.host.get(self.path).ok()

    def standings(self, *fields):
        fields = fields or ("rank", "nickname", "score")
        return [tuple(row[name] for name in fields) for row in self.read()["standings"]]
