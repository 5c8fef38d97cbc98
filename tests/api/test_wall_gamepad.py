"""A gamepad at the bridge picks a game and plays it, by buttons alone."""

import pytest

from tests.support.hall import WALL
from tests.support.matrix import MatrixHall


class Console(MatrixHall):
    def press(self, *buttons):
        for button in buttons:
            self.operator.wait(200)
            answer = self.operator.post(f"{WALL}/buttons", {"button": button}, headers=self.headers)
        return answer

    @property
    def play(self):
        play_id = self.operator.get(WALL, headers=self.headers).ok()["play"]
        return play_id and self.operator.read({"id": play_id})

    def start(self, game):
        self.change(games=[game]).ok()
        self.press("a", "a").ok()
        return self.play


@pytest.fixture
def console(arcade):
    return Console(arcade)


def test_a_wall_with_only_the_duel_leaves_the_cross_to_the_bridge(arcade, console):
    console.change(games=["blinks"]).ok()
    assert [console.press(each).ok()["is_step"] for each in ("up", "a")] == [True, False]
    stranger = arcade.guest().post(f"{WALL}/buttons", {"button": "a"})
    assert stranger.refusal == (403, "wrong_wall_key")


def test_the_menu_goes_round_the_games_on_offer_and_closes_by_itself(console):
    console.change(games=["blinks", "pipes", "4096"]).ok()
    titles = []
    for button in ("a", "right", "down", "right", "left"):
        console.press(button).ok()
        titles.append(console.shot().scene["card"]["score"])
    assert titles == ["SIMON BLINKS", "PIPELINES", "4096", "SIMON BLINKS", "4096"]
    assert console.press("right", "a").ok()["is_step"]
    console.press("a")
    console.operator.wait(21_000)
    assert not console.press("a").ok()["is_step"]


def test_the_cursor_shows_stops_at_the_edge_and_turns_its_pipe(arcade, console):
    before = console.start("pipes")["view"]
    cell = next(each for each in (6, 7, 8) if each not in (before["start"], before["end"]))
    console.press("up", "left", "down", *["right"] * (cell - 5), "a").ok()
    assert console.play["view"]["trail"] == [cell]
    corner = console.shot().scene["board"]["cells"][-4]
    assert (corner["x"], corner["y"]) == (cell - 5, 1)
    console.press("b", "b", "x").ok()
    assert (console.play["view"]["cells"], console.play["turn"]) == (before["cells"], 2)
    arcade.command("verify")


def test_a_tile_goes_the_way_of_the_cross(console):
    blank = console.start("tiles")["view"]["cells"].index(0)
    button, step = ("right", -1) if blank % 3 else ("left", 1)
    console.press(button).ok()
    assert console.play["view"]["cells"].index(0) == blank + step


@pytest.mark.parametrize(
    ("game", "pads"),
    [("simon", ["up", "right", "left", "down"]), ("keybeats", ["left", "up", "right", *"xyb"])],
)
def test_each_pad_has_a_button(console, game, pads):
    console.start(game)
    for _ in range(3):
        console.operator.wait(4_000)
        console.press(*(pads[pad] for pad in console.play["view"]["sequence"])).ok()
    assert len(console.play["view"]["sequence"]) == 4


def test_starting_anew_asks_and_the_menu_keeps_the_game(console):
    first = console.start("4096")
    console.press("right", "select").ok()
    assert console.shot().scene["card"]["score"] == "NEW?"
    console.press("down").ok()
    assert (console.play["id"], console.play["turn"]) == (first["id"], 1)
    console.press("start").ok()
    assert console.play is None
    console.press("a").ok()
    assert console.play["id"] == first["id"]
    console.press("select", "a").ok()
    assert (console.play["turn"], console.operator.read(first)["status"]) == (0, "over")


def test_the_gamepad_makes_way_for_a_phone_and_cannot_touch_its_game(console):
    console.change(turn_seconds=30).ok()
    console.start("4096")
    [ann] = console.join("Ann")
    console.operator.wait(20_000)
    console.linger(1)
    console.operator.wait(10_000)
    play = {"id": console.linger(1)[0]["play"]}
    assert not console.press("right", "start", "select", "down").ok()["is_step"]
    assert (ann.read(play)["turn"], ann.read(play)["on_wall"]) == (0, True)
