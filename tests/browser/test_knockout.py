"""A knockout of five, each on their own phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_rooms import PROJECTOR, join
from tests.support.duel import other_than
from tests.support.duel_pages import GO, WASD, new_phones, sequence_at_go

pytestmark = pytest.mark.slow


def give_up(phone):
    phone.button("Give up").click()
    phone.button("Yes, give up").click()
    expect(phone("#between-matches")).to_contain_text("You left your match.")
    phone.page.close()


def play_out(winner, loser):
    for lives in (2, 1, 0):
        sequence = sequence_at_go(loser)
        expect(winner("#status")).to_have_text(GO)
        winner.press(*(WASD[way] for way in sequence))
        loser.press(WASD[other_than(sequence[0])])
        expect(loser.stat("Lives")).to_contain_text(str(lives))
        for each in (winner, loser):
            expect(each("#status")).not_to_have_text(GO)
    expect(winner("#status")).to_have_text("You win!")


@pytest.mark.timeout(400)
def test_a_knockout_of_five(visit):
    host = visit(size=PROJECTOR).open("/rooms/new")
    host.page.get_by_label("Simon Blinks", exact=True).check()
    expect(host("#length")).to_be_hidden()
    host.button("Open the room").click()
    code = host(".room-code").text_content().replace(" ", "")
    names = ("Ada", "Bo", "Cy", "Di", "Ed")
    phones = {
        name: join(phone, code, name)
        for name, phone in zip(names, new_phones(visit, 5), strict=True)
    }
    host.button("Start").click()
    expect(host(".match.live")).to_have_count(2)
    bracket = host.api.get(f"/rooms/{code}").ok()["bracket"]
    first, semi = bracket[0][1]["names"], bracket[1][1]["names"]
    waiting = bracket[1][0]["names"][0]

    give_up(phones[semi[1]])
    expect(phones[waiting]("#between-matches-title")).to_have_text("You have a bye")
    phones[waiting].button(f"Watch {first[0]} against {first[1]}").click()
    expect(phones[waiting](".plate b")).to_have_text(first)

    host("[data-match='2']").click()
    host.button(f"Award it to {first[1]}").click()
    host.button("Award the match").click()
    expect(phones[first[0]]("#between-matches")).to_contain_text("The host gave your match")
    expect(phones[waiting](".plate b")).to_have_text([waiting, first[1]])
    give_up(phones[first[1]])

    expect(host("#live-match .plate b")).to_have_text([waiting, semi[0]])
    phones[semi[0]].page.reload()
    host("[data-match='7']").click()
    host.button("Have it played again").click()
    expect(phones[semi[0]](".plate b")).to_have_text([waiting, semi[0]])
    with phones[semi[0]].page.expect_response("**/api/v1/plays"):
        host.button("Play it again").click()
    expect(phones[waiting]("#between-matches")).to_be_hidden()
    play_out(phones[semi[0]], phones[waiting])
    expect(host("#podium li bdi").first).to_have_text(semi[0])
    expect(host("#podium [data-rank='3']")).to_contain_text(semi[1])
    expect(host("#podium [data-rank='3']")).to_contain_text(first[1])
    expect(phones[semi[0]]("#contest")).to_contain_text("1st of 5")
    expect(phones[first[0]]("#contest")).to_contain_text("5th of 5")
