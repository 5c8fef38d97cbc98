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
    expect(phone.stat("Moves")).to_have_text("4")
    assert play["picture"]["url"] in picture_of(phone)
    phone.button("Undo").click()
    expect(laptop.stat("Moves")).to_have_text("3")


@pytest.mark.parametrize(
    ("button", "afterwards"), [("Save", "Saved."), ("Load Game", "no saved game")]
)
def test_a_guest_is_told_to_log_in_and_comes_back_to_the_same_game(
    visitor, server, name, button, afterwards
):
    server.client().sign_up(name)
    visitor.open("/play/4096").press("ArrowRight")
    play = visitor.stored_play()
    visitor.button(button).click()
    visitor("#toast").get_by_role("link", name="Log in").click()
    visitor.fill_in(name, "Log in")
    expect(visitor("#toast")).to_contain_text(afterwards)
    assert visitor.play_id == play["id"]
    assert visitor.api.get("/saves/4096").status == (200 if button == "Save" else 404)


@pytest.mark.parametrize("game", ["simon", "keybeats"])
def test_a_memory_game_is_loaded_and_a_new_one_asks_before_it_displaces_the_save(
    visitor, name, game
):
    api = visitor.api.sign_up(name)
    saved = api.repeat_rounds(api.deal(game), 2)
    visitor.open(f"/play/{game}").button("Load Game").click()
    expect(visitor.stat("Score")).to_have_text(str(saved["score"]))
    visitor.button("Play" if game == "simon" else "New Game").click()
    expect(visitor("#question")).to_contain_text("saved game")
    visitor.button("Cancel").click()
    visitor.settle()
    assert visitor.play_id == saved["id"]
    visitor.in_phase("listening" if game == "simon" else "ready")


def test_a_new_device_opens_on_the_save_rather_than_displace_it(visitor, name):
    saved = visitor.api.sign_up(name).slide(visitor.api.deal("4096"), 3)
    assert visitor.open("/play/4096").play_id == saved["id"]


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
