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
