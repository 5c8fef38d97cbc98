"""A wall that offers games for one gives each passer-by a turn."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.walls import controls, registry
from tests.support import solvers
from tests.support.hall import WALL, Hall


@pytest.fixture
def hall(arcade):
    arcade.clock.advance(60_000)  # Just after a start, everybody counts as present.
    hall = Hall(arcade)
    hall.change(games=["4096", "pipes", "blinks"], turn_seconds=40).ok()
    return hall


def ask(phone, **fields):
    return phone.post(f"{WALL}/queue", {"code": "", **fields})


def join(hall, nickname, game):
    hall.phones.append(phone := hall.arcade.guest())
    phone.wait(10)
    ask(phone, code=hall.key, nickname=nickname, game=game).ok()
    return phone


def play_of(phone):
    return phone.read({"id": ask(phone).ok()["play"]})


def slide(phone):
    play = play_of(phone)
    for way in ("left", "right", "up"):
        body = {"turn": play["turn"], "moves": [{"slide": way}]}
        if "view" in (moved := phone.post(f"/plays/{play['id']}/moves", body).json):
            return moved
    raise AssertionError("No tile can move.")


def wait(hall, seconds):
    for _ in range(seconds // 5):
        hall.operator.wait(4_000)
        hall.linger(1)


def test_a_wall_that_was_never_set_offers_the_duel_alone(arcade):
    hall = Hall(arcade)
    assert hall.controls()["games"] == ["blinks"]
    assert ask(arcade.guest(), code=hall.key, game="4096").refusal == (422, "not_on_offer")
    for bad in ({"games": []}, {"games": ["chess"]}, {"games": ["4096"], "turn_seconds": 5}):
        assert hall.change(**bad).refusal[0] == 422
    assert hall.controls()["games"] == ["blinks"]


def test_a_turn_is_timed_only_while_others_wait_and_its_game_goes_on_later(arcade, hall):
    ann = join(hall, "Ann", "4096")
    first = slide(ann)
    wait(hall, 50)
    assert ask(ann).ok() == {"play": first["id"], "place": None, "waiting": 0, "game": "4096"}
    slide(ann)
    bo = join(hall, "Bo", "pipes")
    assert ask(ann).ok()["ends_in_ms"] == 30_000
    assert (hall.evening["play"]["game"], hall.evening["play"]["names"]) == ("4096", ["Ann"])
    wait(hall, 30)
    assert (ask(ann).ok()["unseated"], ask(ann).ok()["place"]) == ("time_up", 1)
    assert (ann.read(first)["status"], ann.read(first)["on_wall"]) == ("playing", False)
    assert play_of(bo)["game"] == "pipes"
    wait(hall, 40)
    assert (play_of(ann)["id"], play_of(ann)["turn"]) == (first["id"], 2)
    arcade.command("verify")


def test_phones_that_ask_at_once_agree_on_whose_game_goes_on(hall):
    ann = join(hall, "Ann", "4096")
    first, others = slide(ann), [join(hall, name, "pipes") for name in ("Bo", "Cy", "Di")]
    hall.change(blacked_out=True).ok()
    hall.change(paused=True, blacked_out=False).ok()
    with hall.arcade.app.app_context():
        controls.set_paused(registry.load_wall("library"), False)  # Nobody has looked since.
    with ThreadPoolExecutor() as pool:
        places = list(pool.map(lambda phone: ask(phone).ok(), [ann, *others]))
    assert [each["play"] for each in places] == [first["id"], None, None, None]
    assert [each["place"] for each in places] == [None, 1, 2, 3]


def test_a_removed_name_takes_its_turns_scores_off_the_evening(hall):
    ann = join(hall, "Ann", "pipes")
    play = play_of(ann)
    ann.wait(5_000)
    ann.move(play, *solvers.solve_pipes(play["view"]))
    assert hall.best == [("Ann", 10_000)]
    person = f"{WALL}/people/{hall.controls()['people'][0]['id']}?remove_name=true"
    hall.operator.send("DELETE", person, headers=hall.headers).ok()
    assert (hall.evening["best_game"]["id"], hall.best) == ("pipes", [])


def test_the_clock_stops_when_the_queue_empties(hall):
    ann, bo = join(hall, "Ann", "4096"), join(hall, "Bo", "4096")
    assert "ends_in_ms" in ask(ann).ok()
    hall.phones.remove(bo)
    bo.send("DELETE", f"{WALL}/queue").ok(204)
    wait(hall, 70)
    assert ask(ann).ok()["play"]


def test_a_new_game_or_a_fork_stays_in_the_turn_and_wins_no_time(hall):
    ann, bo = join(hall, "Ann", "4096"), join(hall, "Bo", "4096")
    wait(hall, 10)
    left_ms, new = ask(ann).ok()["ends_in_ms"], {"game": "4096", "turn_at": "library"}
    for other in (bo, hall.arcade.guest()):
        assert other.post("/plays", new).refusal == (409, "not_your_turn")
    for sealed in ({"daily": True}, {"room": "ABCDE"}, {"game": "tiles"}, {"game": "blinks"}):
        assert ann.post("/plays", new | sealed).refusal[0] == 422
    second = ann.post("/plays", new | {"practice": True}).ok(201)
    assert slide(ann)["id"] == second["id"]
    at_start = {"play": second["id"], "turn": 0, "replaces_turn": 1}
    fork = ann.post("/plays", {"game": "4096", "fork": at_start}).ok(201)
    assert (ask(ann).ok()["play"], ask(ann).ok()["ends_in_ms"]) == (fork["id"], left_ms)
    assert ann.read(second)["replaced_by"] == fork["id"]


def test_after_a_finished_game_its_player_rests_until_they_pick_again(hall):
    ann = join(hall, "Ann", "4096")
    ann.leave(slide(ann))
    wait(hall, 10)
    assert (ask(ann).ok()["unseated"], ask(ann).ok()["place"]) == ("finished", None)
    assert (hall.evening["play"], hall.evening["queue_length"]) == (None, 0)
    assert ask(ann, game="pipes").ok()["play"]
    assert hall.evening["best_game"]["id"] == "pipes"


def test_duels_and_turns_share_one_queue(hall):
    ann, cy = join(hall, "Ann", "blinks"), join(hall, "Cy", "4096")
    bo = join(hall, "Bo", "blinks")
    assert hall.evening["play"]["names"] == ["Ann", "Bo"]
    hall.beat(ann, bo)
    hall.linger(9)
    assert play_of(cy)["game"] == "4096"
    wait(hall, 40)
    assert hall.evening["play"]["names"] == ["Ann", "Bo"]


def test_somebody_who_finds_no_rival_makes_way(hall):
    ann, cy = join(hall, "Ann", "blinks"), join(hall, "Cy", "4096")
    wait(hall, 50)
    assert (play_of(cy)["game"], ask(ann).ok()["place"]) == ("4096", 1)


def test_a_blackout_keeps_the_turn_and_a_skip_keeps_the_game(hall):
    ann, bo = join(hall, "Ann", "4096"), join(hall, "Bo", "pipes")
    first = slide(ann)
    polite = {"game": "simon", "wall": hall.key, "interrupt": False}
    assert hall.operator.post("/plays", polite).refusal == (409, "wall_busy")
    hall.change(blacked_out=True).ok()
    assert ask(ann).ok()["unseated"] == "interrupted"
    hall.change(blacked_out=False).ok()
    assert play_of(ann)["id"] == first["id"]
    person = hall.controls()["people"][0]
    hall.operator.send("DELETE", f"{WALL}/people/{person['id']}", headers=hall.headers).ok()
    assert (play_of(bo)["game"], ann.read(first)["status"]) == ("pipes", "playing")


def test_a_wall_goes_on_when_games_leave_the_catalogue(arcade, hall, monkeypatch):
    ann, games = join(hall, "Ann", "4096"), arcade.app.extensions["games"]
    for gone in ("4096", "blinks"):
        monkeypatch.delitem(games, gone)
    assert (play_of(ann)["game"], hall.controls()["games"]) == ("pipes", ["pipes"])
    pages = (WALL, f"{WALL}/join/{hall.key}?duel")
    browser = arcade.app.test_client()
    assert all("Pipelines" in browser.get(page).text for page in pages)
    monkeypatch.delitem(games, "pipes")
    assert (ask(ann).ok()["play"], hall.evening["games"]) == (None, [])
    assert [browser.get(page).status_code for page in pages] == [200, 200]
