"""The mode `net` of Pipelines, as a player meets it."""

import pytest
from playwright.sync_api import expect

from tests.support import solvers

pytestmark = pytest.mark.slow


def test_a_net_is_explained_hinted_and_won(visitor):
    dealt = visitor.api.deal("pipes", mode="net")
    moves = solvers.solve_net(dealt["view"])
    visitor.api.wait(3000)
    visitor.open_play(visitor.api.move(dealt, *moves[:-3]))
    expect(visitor(".how-net")).to_have_css("display", "inline")
    expect(visitor(".how-route")).to_have_css("display", "none")
    expect(visitor("#status")).to_contain_text("still dry")
    visitor.button("Hint").click()
    visitor.button("Show a hint").click()
    expect(visitor("#status")).to_contain_text("Hint: turn row")
    visitor.turn_pipes(moves[-3:])
    expect(visitor("[data-part=score]")).to_have_text("10,000")
    expect(visitor(".cell.wet")).to_have_count(49)
    expect(visitor(".hint-mark, .hint-tick")).to_have_count(0)
