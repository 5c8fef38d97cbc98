"""Plays each game at a wall, and keeps the scenes that the wall's stream would carry."""

import json
from typing import NamedTuple

from app.walls import events, registry
from hardware_bridge.client.scenes import parse_scenes
from hardware_bridge.drawing.scene import draw_scene
from tests.support import solvers
from tests.support.games import GAMES
from tests.support.hall import WALL, Hall
from tests.support.songs import perfect_presses


class Shot(NamedTuple):
    """An event's scenes, and a moment at which to draw them."""

    scenes: list
    at_ms: int

    def after(self, duration_ms):
        return Shot(self.scenes, self.at_ms + duration_ms)

    @property
    def scene(self):
        return [each for each in self.scenes if each["at_ms"] <= self.at_ms][-1]

    def draw(self, width, height=None):
        return draw_scene(parse_scenes([self.scene])[0], width, height or width, self.at_ms)[0]


class MatrixHall(Hall):
    """A wall that offers every game, and is followed as by one bridge that never leaves."""

    def __init__(self, arcade):
        arcade.clock.advance(60_000)  # Just after a start, everybody counts as present.
        super().__init__(arcade)
        self.change(games=list(GAMES)).ok()
        with arcade.app.app_context():
            self._snapshots = events.WallSnapshots(registry.load_wall("library").id)

    def shot(self):
        encode = events.create_encoder(self.arcade.clock, with_evening=False, with_scenes=True)
        with self.arcade.app.app_context():
            event = json.loads(encode(self._snapshots.take().document()))
        return Shot(event["scenes"], event["now_ms"])

    def deal(self, game, **fields):
        play = self.operator.deal(game, wall=self.key, **fields)
        self.shot()
        return play

    def move(self, play, *moves, pause_ms=500, client=None):
        """Makes moves one by one, and returns the play and the last one's shot."""
        for move in moves:
            self.operator.wait(pause_ms)
            play, shot = (client or self.operator).move(play, move), self.shot()
        return play, shot

    def take_turn(self, nickname, game):
        """Returns a new phone and the play of its turn."""
        self.phones.append(phone := self.arcade.guest())
        visit = {"code": self.key, "nickname": nickname, "game": game}
        return phone, phone.read({"id": phone.post(f"{WALL}/queue", visit).ok()["play"]})


def shoot_every_game(hall):
    """Yields a name and a shot for each kind of picture. Where something moves, it has just begun."""
    yield "Idle", hall.shot()
    play = hall.deal("4096")
    for _ in range(150):
        play = hall.operator.move(play, solvers.next_4096_move(play["view"], depth=2))
    hall.shot()
    yield "4096", hall.move(play, solvers.next_4096_move(play["view"]))[1]
    for mode in ("small", "medium", "large"):
        play = hall.deal("pipes", mode=mode)
        yield f"Pipelines, {mode}", hall.move(play, *solvers.solve_pipes(play["view"]))[1]
    play = hall.deal("pipes", mode="net")
    yield "Pipelines, net", hall.move(play, {"rotate": play["view"]["start"]})[1]
    for mode in ("easy", "medium", "hard"):
        play = hall.deal("tiles", mode=mode)
        view = play["view"]
        cell = min(solvers.beside(view["cells"].index(0), view["size"]).values())
        yield f"Sliding Tiles, {mode}", hall.move(play, {"slide": cell})[1]
    for game in ("simon", "keybeats"):
        play = hall.operator.repeat_rounds(hall.deal(game), 11)
        yield GAMES[game].title, hall.move(play, {"press": play["view"]["sequence"][0]})[1]
    yield "Simon, party", hall.move(hall.deal("simon", mode="party"), {"press": 1})[1]
    play = hall.deal("keybeats", mode="song", level="hard")
    press = perfect_presses(play["view"]["notes"])[2] | {"held_ms": 0}
    yield "KeyBeats, song", hall.move(play, press, pause_ms=2_000 + press["at_ms"])[1]
    play = hall.operator.answer_duel(hall.deal("blinks"), 1, right=False)
    play = hall.operator.answer_duel(play, 2)
    shot = hall.shot()
    yield "Simon Blinks", shot.after(play["view"]["shows_at_ms"] - play["view"]["now_ms"])
    hall.operator.leave(play)
    hall.shot()
    phone, play = hall.take_turn("Zoë", "keybeats")
    play = phone.repeat_rounds(play, 3)
    while play["status"] == "playing":
        play = phone.slip(play)
    shot = hall.shot()
    yield "Result", shot.after(2_000)
    yield "Tonight's best", shot.after(6_000)
