"""Players who keep moving through faults, and send a move again until it is answered."""

import threading
import time
from contextlib import suppress

import requests

from tests.support import solvers
from tests.support.server import wait_until


class Crowd:
    def __init__(self, servers, size=6):
        self.statuses = []
        self._answered = {}
        self._running = True
        clients = [servers[index % len(servers)].client() for index in range(size)]
        self._threads = [
            threading.Thread(target=self._play, args=(client, client.deal("4096")))
            for client in clients
        ]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._running = False
        for thread in self._threads:
            thread.join()

    def wait_for(self, status, count=30):
        seen = len(self.statuses)
        wait_until(lambda: self.statuses[seen:].count(status) >= count, 90, f"{count} × {status}")

    def check_every_answered_move_is_stored_once(self):
        assert set(self.statuses) <= {200, 201, 503}
        for play_id, (client, answered, unanswered) in self._answered.items():
            stored = [step["move"] for step in client.get(f"/plays/{play_id}/replay").ok()["moves"]]
            assert stored in (answered, answered + unanswered)

    def _play(self, client, play):
        while self._running:
            _, answered, unanswered = self._answered.setdefault(play["id"], (client, [], []))
            with suppress(requests.RequestException):
                if play["status"] == "playing":
                    unanswered[:] = [solvers.next_4096_move(play["view"], depth=1)]
                    answer = client.try_moves(play, *unanswered)
                else:
                    answer = client.post("/plays", {"game": "4096"})
                self.statuses.append(answer.status)
                if answer.status < 300:
                    answered += unanswered
                    unanswered.clear()
                    play = answer.json
                    continue
            time.sleep(0.05)
