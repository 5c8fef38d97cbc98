"""Games in progress: which one a page opens, and the list under Load Game."""

import pytest
from playwright.sync_api import expect

from tests.support import solvers

ROWS = "#unfinished [data-play]"


def listed_ids(visitor):
    return visitor(ROWS).evaluate_all("(rows) => rows.map((row) => row.dataset.play)")


def row_of(visitor, play):
    return visitor(f"#unfinished [data-play={play['id']!r}]")


def give_up(visitor, play):
    row_of(visitor, play).get_by_role("button", name="Give up").click()
    visitor.button("Give it up").click()
    expect(row_of(visitor, play)).to_have_count(0)


def test_a_guest_loads_a_game_by_its_picture_and_gives_others_up(visitor):
    api = visitor.api
    oldest = api.slide(api.deal("4096"), 20)
    daily = api.slide(api.deal("4096", daily=True), 5)
    newest = api.slide(api.deal("4096", mode="full-board"), 2)
    visitor.open("/play/4096").button("Load Game").click()
    expect(visitor(ROWS)).to_have_count(3)
    assert listed_ids(visitor) == [newest["id"], daily["id"], oldest["id"]]
    for play in (oldest, daily, newest):
        assert visitor.shown_4096(f"[data-play={play['id']!r}]") == play["view"]["cells"]
        expect(row_of(visitor, play)).to_contain_text(f"Score {play['score']} ")
    expect(visitor(f"{ROWS} [data-part=mode]")).to_have_text(["Full board", "Classic", "Classic"])
    expect(row_of(visitor, daily)).to_contain_text("Daily challenge")

    row_of(visitor, oldest).get_by_role("button", name="Give up").click()
    visitor.press("Enter")  # The focus is on "Keep it".
    give_up(visitor, daily)
    give_up(visitor, newest)
    row_of(visitor, oldest).locator("[data-part=open]").click()
    assert (visitor.stored_play(), visitor.shown_4096()) == (oldest, oldest["view"]["cells"])
    assert [api.read(play)["status"] for play in (daily, newest)] == ["over", "over"]
    expect(visitor("#result")).to_be_hidden()


@pytest.mark.slow
def test_a_long_list_comes_in_parts_and_skips_nothing_after_a_giving_up(visitor):
    plays = [visitor.api.slide(visitor.api.deal("4096"), 1) for _ in range(13)][::-1]
    visitor.open("/play/4096").button("Load Game").click()
    expect(visitor(ROWS)).to_have_count(10)
    give_up(visitor, plays.pop(4))
    for count in (10, 12):
        visitor.button("Show older games").click()
        expect(visitor(ROWS)).to_have_count(count)
    assert listed_ids(visitor) == [play["id"] for play in plays]
    expect(visitor.button("Show older games")).to_be_hidden()


@pytest.mark.slow
def test_giving_a_game_up_takes_its_unsent_moves_along(visitor):
    play = visitor.api.slide(visitor.api.deal("4096"), 1)
    visitor.open_play(play).page.route("**/moves", lambda route: route.fulfill(status=500))
    visitor.slide_4096(2)
    visitor.button("Load Game").click()
    give_up(visitor, play)
    expect(visitor("#result")).to_contain_text("Left unfinished")
    assert visitor.kept_moves() == []


@pytest.mark.slow
def test_two_devices_keep_a_game_each_and_a_page_opens_the_one_last_played(visit, name):
    laptop, phone = visit(), visit()
    laptop.api.sign_up(name)
    phone.api.log_in(name).ok()
    for device in (laptop, phone):
        device.open("/play/4096")
    laptop.slide_4096(3)
    on_laptop = laptop.stored_play()
    phone.slide_4096(8)
    on_phone = phone.stored_play()

    laptop.page.reload()
    laptop.settle()
    assert laptop.play_id == on_laptop["id"]
    laptop.open("/leaderboard").page.go_back()
    laptop.settle()
    assert laptop.shown_4096() == on_laptop["view"]["cells"]
    assert laptop.new_tab().open("/play/4096").stored_play() == on_phone
    laptop.button("Load Game").click()
    expect(laptop(ROWS)).to_have_count(2)


@pytest.mark.slow
def test_a_links_mode_wins_and_an_untouched_deal_is_used_again(visitor, name):
    api = visitor.api.sign_up(name)
    plays = {mode: api.deal("tiles", mode=mode) for mode in ("medium", "easy")}
    for play in plays.values():
        api.move(play, *solvers.solve_tiles(play["view"])[:3])
    for query, mode in (("", "easy"), ("?mode=medium", "medium"), ("?mode=none", "easy")):
        assert visitor.open(f"/play/tiles{query}").play_id == plays[mode]["id"]
    hard = visitor.open("/play/tiles?mode=hard").stored_play()
    assert (hard["mode"], visitor.open("/play/tiles?mode=hard").play_id) == ("hard", hard["id"])
    api.repeat_rounds(api.deal("keybeats"), 1)
    assert visitor.open("/play/keybeats?mode=rhythm").stored_play()["mode"] == "rhythm"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["simon", "keybeats"])
def test_a_walls_link_deals_on_the_wall_and_the_label_goes_with_the_wall(
    visitor, server, name, game
):
    def open_link():
        visitor.open(f"/play/{game}?wall={name}")
        if game == "simon":
            visitor.button("Power").click()
            visitor.button("Play").click()

    key = server.add_wall(name)
    unfinished = visitor.api.repeat_rounds(visitor.api.deal(game), 1)
    visitor.open(f"/walls/{name}#key={key}")("#invitation img[src]").wait_for()
    open_link()
    expect(visitor("#occasion")).to_have_text("On the wall")
    assert visitor.play_id != unfinished["id"]
    visitor.in_phase("listening")
    server.client().deal("simon", wall=key)
    expect(visitor("#occasion")).to_be_empty()
    visitor.press(("QWAS" if game == "simon" else "SDFJKL")[visitor.announced_pads()[0]])
    assert visitor.stored_play()["score"] > 0

    server.command("wall", "rekey", name)
    open_link()
    expect(visitor("#toast")).to_contain_text("not on the wall")
