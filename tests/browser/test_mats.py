import pytest
from playwright.sync_api import expect

from tests.support.mats import DEVICES, Mat

pytestmark = pytest.mark.slow

ORDER = ("up", "left", "down", "right")
# Stands in for a match, so that each test sees every step at once.
WATCH = """async () => {
  const source = document.querySelector("script[src]").src.replace("games/blinks/main.js", "mats/mats.js");
  window.steps = [];
  (await import(source)).watchMats((side, direction) => steps.push(`${side} ${direction}`));
}"""


@pytest.fixture
def page(visitor):
    visitor.context.add_init_script(DEVICES)
    visitor.open("/play/blinks").page.evaluate(WATCH)
    return visitor.page


def set_up(visitor, *mats):
    visitor.button("Set up mats").click()
    for side, mat in enumerate(mats, start=1):
        for arrow in ORDER:
            expect(visitor("#mat-setup [role=status]")).to_contain_text(
                f"Player {side}: step on {arrow}"
            )
            mat.step(arrow)
    if len(mats) == 1:
        visitor.button("Done").click()
    expect(visitor("#mat-setup")).to_be_hidden()


def steps(page):
    return page.evaluate("steps.splice(0)")


@pytest.mark.parametrize("kind", ["buttons", "axes", "hat"])
def test_a_mat_of_any_kind_is_learnt_and_remembered(visitor, page, kind):
    Mat(page, 0, "buttons", "USB Headset").perform(([], 1))
    mat = Mat(page, 1, kind)
    set_up(visitor, mat)
    page.reload()
    page.evaluate(WATCH)
    mat.perform(([], 10))
    assert steps(page) == []
    mat.step(*ORDER)
    assert steps(page) == [f"1 {arrow}" for arrow in ORDER]


def test_two_mats_with_one_id_keep_their_sides_when_one_is_unplugged(visitor, page):
    left, right = Mat(page, 0, "buttons"), Mat(page, 1, "buttons")
    set_up(visitor, left, right)
    right.step("up")
    left.step("down")
    left.unplug()
    expect(visitor("#toast")).to_contain_text("mat is unplugged")
    right.step("left")
    Mat(page, 2, "buttons").step("right")
    assert steps(page) == ["2 up", "1 down", "2 left", "1 right"]


def test_set_up_refuses_an_arrow_twice_and_player_ones_mat_for_player_two(visitor, page):
    mat, prompt = Mat(page, 0, "axes"), visitor("#mat-setup [role=status]")
    visitor.button("Set up mats").click()
    mat.step("up", "up")
    expect(prompt).to_contain_text("That arrow is taken. Player 1: step on left")
    mat.step("left", "down", "right", "up")
    expect(prompt).to_contain_text("mat. Player 2: step on up")


def test_a_bouncing_contact_is_one_step_and_so_is_a_foot_left_on_an_arrow(page):
    pad = Mat(page, 0, "standard", "Gamepad")
    pad.perform(
        *[(["up"], 2), ([], 1)] * 3, (["up"], 20), (["up", "left"], 14), (["up"], 40), ([], 14)
    )
    pad.step("up")
    assert steps(page) == ["1 up", "1 left", "1 up"]


def test_a_standard_gamepad_plays_beside_a_mat_that_is_set_up(visitor, page):
    mat = Mat(page, 0, "hat")
    set_up(visitor, mat)
    Mat(page, 1, "standard", "Gamepad").step("left")
    mat.step("up")
    mat.unplug()
    Mat(page, 2, "standard", "Gamepad").step("down")
    assert steps(page) == ["2 left", "1 up", "1 down"]


def test_a_match_is_played_on_a_mat_and_goes_on_by_keys_when_it_is_unplugged(visitor, page):
    mat = Mat(page, 0, "hat")
    set_up(visitor, mat)
    visitor.button("Two on this screen").click()
    expect(visitor("#status")).to_have_text("Go!")
    sequence = visitor.stored_play()["view"]["sequence"]
    mat.step(*sequence[:2])
    mat.unplug()
    visitor.press("wasd"[ORDER.index(sequence[2])])
    expect(visitor(".plate").first).to_contain_text("Right!")
