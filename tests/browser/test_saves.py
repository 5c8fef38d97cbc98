import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support import solvers

pytestmark = pytest.mark.slow


def photo(size=(400, 300)):
    data = io.BytesIO()
    Image.effect_noise(size, 80).convert("RGB").save(data, "JPEG", quality=95)
    return data.getvalue()


def choose_file(visitor, data):
    visitor.button("Picture").click()
    visitor("[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data}
    )


def picture_of(visitor):
    return visitor(".piece").first.evaluate("(tile) => getComputedStyle(tile).backgroundImage")


def test_a_save_is_loaded_in_a_second_browser_with_picture_and_undo_and_both_keep_up(visit, name):
    laptop, phone = visit(), visit()
    laptop.api.sign_up(name)
    first = laptop.open("/play/tiles").play_id
    choose_file(laptop, photo())
    expect(laptop("#chooser img")).to_have_attribute("alt", "Your picture")
    laptop.button("Play this picture").click()
    laptop.wait_for("(id) => !location.href.includes(id)", first)
    laptop.slide_tiles(solvers.solve_tiles(laptop.stored_play()["view"])[:4])
    play = laptop.stored_play()

    phone.api.log_in(name).ok()
    phone.open_play(phone.api.deal("tiles"))
    phone.button("Load Game").click()
    row = phone(f"#unfinished [data-play={play['id']!r}]")
    expect(row.locator(".piece").first).to_have_css("background-image", picture_of(laptop))
    row.get_by_role("button", name="Easy Moves 4").click()
    expect(phone.stat("Moves")).to_have_text("4")
    assert play["picture"]["url"] in picture_of(phone)
    phone.button("Undo").click()
    expect(laptop.stat("Moves")).to_have_text("3")


@pytest.mark.parametrize(
    ("button", "moves", "prompt", "afterwards"),
    [
        ("Save", 1, "#toast", "Saved."),
        ("Load Game", 0, "#toast", "no saved game"),
        ("Load Game", 1, "#unfinished", "On the screen"),
    ],
)
def test_a_guest_is_told_to_log_in_and_comes_back_to_the_same_game(
    visitor, server, name, button, moves, prompt, afterwards
):
    server.client().sign_up(name)
    visitor.open("/play/4096").slide_4096(moves)
    play = visitor.stored_play()
    visitor.button(button).click()
    visitor(prompt).get_by_role("link", name="Log in").click()
    visitor.fill_in(name, "Log in")
    expect(visitor(prompt)).to_contain_text(afterwards)
    assert visitor.play_id == play["id"]
    assert visitor.api.get("/saves/4096").status == (200 if button == "Save" else 404)


@pytest.mark.parametrize(("game", "button"), [("simon", "Strict"), ("keybeats", "New Game")])
def test_a_memory_game_outlasts_a_new_one_and_is_loaded(visitor, name, game, button):
    api = visitor.api.sign_up(name)
    saved = api.repeat_rounds(api.deal(game), 2)
    expect(visitor.open(f"/play/{game}").stat("Score")).to_have_text(str(saved["score"]))
    visitor.button(button).click()
    if game == "simon":
        visitor.button("Start a new one").click()
    expect(visitor.stat("Score")).to_have_text("0")
    assert api.get(f"/saves/{game}").ok() == saved
    visitor.button("Load Game").click()
    visitor("#unfinished [data-part=open]").click()
    visitor.in_phase("listening" if game == "simon" else "ready")
    assert visitor.play_id == saved["id"]


def test_a_new_device_opens_on_the_save_rather_than_displace_it(visitor, name):
    saved = visitor.api.sign_up(name).slide(visitor.api.deal("4096"), 3)
    assert visitor.open("/play/4096").play_id == saved["id"]


def test_the_next_person_is_not_shown_the_previous_ones_picture(visitor, server, name):
    def upload_and_play():
        choose_file(visitor.open("/play/tiles"), photo((90, 80)))
        expect(visitor("#chooser img")).to_have_js_property("naturalWidth", 80)
        visitor.button("Play this picture").click()
        visitor.wait_for("document.querySelector('.stage .tray').style.cssText.includes('/api/')")

    def expect_preview(width):
        visitor.button("Picture").click()
        expect(visitor("#chooser img")).to_have_js_property("naturalWidth", width)
        visitor.button("Cancel").click()

    upload_and_play()
    visitor.api.sign_up(name)
    visitor.open("/play/tiles")
    expect_preview(80)  # A guest's picture comes along to the account.
    visitor.api.post("/logout")
    with visitor.page.expect_event("load"):
        visitor.come_back()
    visitor.settle()
    assert "harbour" in picture_of(visitor)
    expect_preview(600)


def test_a_large_photo_is_shrunk_before_it_is_sent(visitor):
    visitor.context.add_init_script("""
      const { append } = FormData.prototype;
      FormData.prototype.append = function (name, file, ...rest) {
        window.sentBytes = file.size;
        append.call(this, name, file, ...rest);
      };""")
    data = photo((3000, 2000))
    choose_file(visitor.open("/play/tiles"), data)
    expect(visitor("#chooser img")).to_have_js_property("naturalWidth", 1024)
    assert visitor.page.evaluate("sentBytes") < len(data) / 4
    visitor.button("Use original").click()
    expect(visitor("#chooser img")).to_have_js_property("naturalWidth", 600)


@pytest.mark.parametrize("gesture", ["drop", "paste"])
def test_a_picture_can_be_dropped_or_pasted(visitor, gesture):
    visitor.open("/play/tiles").page.evaluate(
        """([gesture, bytes]) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], "a.jpg"));
          dispatchEvent(gesture === "drop" ? new DragEvent("drop", { dataTransfer: data }) : new ClipboardEvent("paste", { clipboardData: data }));
        }""",
        [gesture, list(photo((90, 80)))],
    )
    expect(visitor("#chooser img")).to_have_js_property("naturalWidth", 80)


def test_a_toast_names_why_a_picture_was_refused(visitor):
    choose_file(visitor.open("/play/tiles"), photo()[:900])
    expect(visitor("#toast")).to_contain_text("damaged")
    visitor.page.get_by_label("A picture’s URL").fill("my holiday")
    visitor.press("Enter")
    expect(visitor("#toast")).to_contain_text("not a URL")
    expect(visitor("#toast p")).to_be_in_viewport()


@pytest.mark.parametrize(("game", "phase"), [("simon", "offered"), ("keybeats", "ready")])
def test_an_idle_page_follows_another_device_and_makes_no_move_of_its_own(
    visitor, name, game, phase
):
    api = visitor.api.sign_up(name)
    visitor.open_play(api.deal(game))
    play = api.repeat_rounds(visitor.stored_play(), 1)
    play = api.move(play, {"press": play["view"]["sequence"][0]})
    expect(visitor.stat("Score")).to_have_text(str(play["score"]))
    visitor.in_phase(phase)
    assert visitor.stored_play() == play
    visitor.button("Play" if game == "simon" else "Play the sequence").click()
    visitor.in_phase("listening")
    assert (visitor.play_id, visitor.stored_play()["view"]["position"]) == (play["id"], 0)
