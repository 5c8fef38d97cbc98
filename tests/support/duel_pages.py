"""Plays Simon Blinks through its pages."""

import re

from playwright.sync_api import expect

from tests.support.duel import other_than
from tests.support.visitor import PHONE

WASD = {"up": "w", "left": "a", "down": "s", "right": "d"}
SHOWN = {"up": "5A 18 18", "left": "18 9C 18", "right": "18 39 18", "down": "18 18 5A"}
GO = re.compile("Go!|Hurry!")


def plays_of(visitor):
    """Lists a browser's plays, newest first. Unlike reading one, this never starts a rematch."""
    return visitor.api.get("/plays").ok()["plays"]


def sequence_at_go(visitor):
    expect(visitor("#status")).to_have_text(GO)
    return plays_of(visitor)[0]["view"]["sequence"]


def tap(visitor, ways):
    for way in ways:
        visitor(f".arrows:not([hidden]) [data-step={way}]").tap()


def answer(visitor, keys=WASD):
    visitor.press(*(keys[way] for way in sequence_at_go(visitor)))


def slip(visitor, keys=WASD):
    visitor.press(keys[other_than(sequence_at_go(visitor)[0])])


def lose_lives(loser, winner, loser_keys=WASD, winner_keys=WASD):
    """Plays until the loser has no life. The winner has still to answer the last round."""
    for lives in (2, 1, 0):
        slip(loser, loser_keys)
        expect(loser.stat("Lives")).to_contain_text(str(lives))
        if lives:
            answer(winner, winner_keys)
            for each in (loser, winner):
                expect(each("#status")).not_to_have_text(GO)


def press_leave(visitor):
    """Leaves a running match or a wall, which asks first."""
    visitor.button("Leave").click()
    visitor.button("Yes, leave").click()


def open_wall(visitor, server, name):
    """Registers a wall, opens its page with the key, and returns the link for phones."""
    visitor.open(f"/walls/{name}#key={server.add_wall(name)}")
    return join_link(visitor)


def join_link(screen):
    expect(screen("#invitation")).to_have_attribute("data-url", re.compile("/join/"))
    return screen("#invitation").get_attribute("data-url")


def scan(phone, link, nickname=None):
    """Opens a wall's link, and joins with one tap or under a typed nickname."""
    phone.open(link)
    if nickname:
        phone("#nickname").fill(nickname)
    phone.button("Play").click()
    return phone


def join_wall(phones, link):
    """Opens a wall's link on each phone in turn: two are seated, and the rest queue."""
    for number, phone in enumerate(phones, start=-1):
        scan(phone, link)
        if number > 0:
            expect(phone("#place b")).to_have_text(str(number))
        else:
            expect(phone("#occasion")).to_contain_text("You play")


def new_phones(visit, count, *site):
    return [visit(*site, size=PHONE, has_touch=True) for _ in range(count)]


def showing_of(sequence):
    """Returns the frames that show a sequence with all lives lit, joined by bars."""
    steps = [frame for way in sequence for frame in (SHOWN[way], "18 18 18")]
    return " | ".join([*steps, "FF FF FF"])
