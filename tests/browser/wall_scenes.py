"""The scenes of an evening at a wall, with other phones played through the API."""

import secrets

from playwright.sync_api import expect

from tests.support.duel_pages import join_link, scan


def _arrive(server, name, code, *nicknames):
    phones = [server.client() for _ in nicknames]
    for phone, nickname in zip(phones, nicknames, strict=True):
        phone.post(f"/walls/{name}/queue", {"code": code, "nickname": nickname}).ok()
    return phones


def _check_in(name, *phones):
    return [phone.post(f"/walls/{name}/queue", {"code": ""}).ok() for phone in phones]


def screen(visitor, server):
    name = f"library-{secrets.token_hex(2)}"
    key = server.add_wall(name)
    join_link(visitor.open(f"/walls/{name}#key={key}"))
    yield "wall"
    nicknames = ("Adventurous Kingfisher", "Mira", "Quiet Heron", "W" * 24)
    left, right, *others = _arrive(server, name, key, *nicknames)
    play = {"id": _check_in(name, left)[0]["play"]}
    right.answer_duel(left.answer_duel(play, 1), 2)
    for number in range(3):
        left.answer_duel(right.answer_duel(play, 2, right=False), 1)
        _check_in(name, left, right, *others)
        if number == 0:
            yield "wall-match"
            play = {"id": _check_in(name, left)[0]["play"]}
    expect(visitor("#winner")).to_be_visible()
    visitor.page.wait_for_timeout(1200)
    yield "wall-winner"
    visitor.button("Controls").click()
    visitor("#operator[open]").wait_for()
    yield "wall-controls"
    visitor.button("Poster to print").click()
    visitor(".sheet").wait_for()
    yield "wall-poster"


def phone(visitor, server):
    name = f"library-{secrets.token_hex(2)}"
    key = server.add_wall(name)
    link = f"/walls/{name}/join/{key}"
    visitor.open(link)
    yield "wall-nickname"
    scan(visitor, link)
    expect(visitor("#call")).to_be_visible()
    yield "wall-call"
    expect(visitor("#call")).to_be_hidden()
    yield "wall-seated"
    rival, waiting = _arrive(server, name, key, "Mira", "Tom")
    play = {"id": _check_in(name, rival)[0]["play"]}
    visitor.api.answer_duel(rival.answer_duel(play, 2), 1)
    expect(visitor("#status")).to_have_text("Go!")
    yield "wall-playing"
    while visitor.api.read(play)["status"] == "playing":
        visitor.api.answer_duel(rival.answer_duel(play, 2), 1, right=False)
        _check_in(name, rival, waiting)
    expect(visitor("#outcome")).to_be_visible()
    yield "wall-lost"
    expect(visitor("#place b")).to_have_text("1")
    yield "wall-queue"


def turns(visitor, server):
    name = f"library-{secrets.token_hex(2)}"
    key = server.add_wall(name)
    join_link(visitor.open(f"/walls/{name}#key={key}"))
    visitor.button("Controls").click()
    for title in ("Simon", "Sliding Tiles", "Pipelines", "4096"):
        visitor.page.get_by_label(title, exact=True).check()
    visitor.page.get_by_label("Seconds a turn").fill("30")
    visitor.button("Save").click()
    expect(visitor("#toast")).to_have_text("Saved.")
    first = server.client()
    visit = {"code": key, "nickname": "Mira", "game": "pipes"}
    first.post(f"/walls/{name}/queue", visit).ok()
    visitor.open(f"/walls/{name}/join/{key}")
    visitor.page.get_by_label("4096").check()
    yield "wall-games"
    visitor.button("Play").click()
    expect(visitor("#place b")).to_have_text("1")
    yield "wall-games-queue"
    first.send("DELETE", f"/walls/{name}/queue").ok(204)
    expect(visitor("#turn p")).to_have_text("Your turn")
    first.post(f"/walls/{name}/queue", visit).ok()
    expect(visitor("#turn p")).to_contain_text("left")
    yield "wall-turn"
    controls, headers = f"/walls/{name}/controls", {"Authorization": f"Bearer {key}"}
    first.send("PATCH", controls, json={"blacked_out": True}, headers=headers).ok()
    visitor("#turn-over[open]").wait_for()
    yield "wall-turn-over"
    visitor.button("Go on with this phone").click()
    expect(visitor("#turn")).to_have_count(0)
    changes = {"blacked_out": False, "games": ["tiles", "pipes", "4096"]}
    first.send("PATCH", controls, json=changes, headers=headers).ok()
    visitor.open(f"/walls/{name}")
    expect(visitor("#status")).to_contain_text("Mira is playing Pipelines.")
    yield "wall-screen-turn"


def matrix(visitor, server):
    name, phone = f"library-{secrets.token_hex(2)}", server.client()
    key = server.add_wall(name)
    offer, headers = {"games": ["blinks", "pipes"]}, {"Authorization": f"Bearer {key}"}
    phone.send("PATCH", f"/walls/{name}/controls", json=offer, headers=headers).ok()
    join_link(visitor.open(f"/walls/{name}?matrix=32x32#key={key}"))
    yield "wall-matrix-idle"
    phone.post(f"/walls/{name}/queue", {"code": key, "nickname": "Mira", "game": "pipes"}).ok()
    visitor("#matrix-size").select_option("32x8")
    expect(visitor("#matrix figcaption")).to_contain_text("needs")
    yield "wall-matrix-small"
