"""From a phone's move to a matrix's packets, and to the preview on the wall's page."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.games.game4096.scene import COLOURS, FREE
from tests.bridge.receivers import Receiver
from tests.bridge.rig import Bridge
from tests.support.duel_pages import scan
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow

SHOWS = """([side, wanted]) => {
  const canvas = document.querySelector("#matrix canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const pitch = canvas.width / side;
  return wanted.every((part, at) => {
    const [x, y] = [Math.floor(at / 3) % side, Math.floor(at / 3 / side)];
    return data[4 * pitch * (y * canvas.width + x) + at % 3] === part;
  });
}"""


def offer(server, name, *games):
    key = server.add_wall(name)
    headers = {"Authorization": f"Bearer {key}"}
    client = server.client()
    client.send("PATCH", f"/walls/{name}/controls", json={"games": games}, headers=headers).ok()
    return key


def on_16_pixels(cells):
    """Each tile is three pixels each way, with a dark line to its right and below it."""
    tiles = [bytes.fromhex(COLOURS.get(tile, FREE)[1:]) * 3 + bytes(3) for tile in cells]
    return b"".join(b"".join(tiles[at : at + 4]) * 3 + bytes(48) for at in range(0, 16, 4))


def test_a_phones_4096_arrives_as_packets_and_the_page_has_the_same_pixels(
    visit, server, name, tmp_path
):
    key, screen, phone = offer(server, name, "4096"), visit(), visit(size=PHONE)
    screen.open(f"/walls/{name}?matrix=16x16#key={key}")
    with closing(Receiver("ddp")) as matrix:
        output = f"{matrix.url}?show=screen&size=16x16"
        bridge = Bridge(tmp_path, "--server", server.url, "--wall", name, "--output", output)
        try:
            scan(phone, f"/walls/{name}/join/{key}", "Mira")
            expect(phone("#turn p")).to_have_text("Your turn")
            for _ in range(6):
                phone.slide_4096(1)
                frame = on_16_pixels(phone.stored_play()["view"]["cells"])
                matrix.wait_for(frame)
                screen.wait_for(SHOWS, [16, list(frame)])
        finally:
            bridge.stop()


def test_the_matrix_takes_the_windows_place_for_a_game_with_no_lamps(visit, server, name):
    key, screen = offer(server, name, "blinks", "pipes"), visit()
    screen.open(f"/walls/{name}?matrix=4x4")
    expect(screen("#toast")).to_contain_text("from 8 × 8 to 128 × 64")
    expect(screen(".facade")).to_be_visible()
    server.client().post(f"/walls/{name}/queue", {"code": key, "game": "pipes"}).ok()
    expect(screen("#matrix canvas")).to_be_visible()
    expect(screen(".facade")).to_be_hidden()
    screen("#matrix-size").select_option("8x8")
    screen.open(f"/walls/{name}")
    expect(screen("#matrix figcaption")).to_have_text("This board needs 15 × 15 pixels to be read.")
