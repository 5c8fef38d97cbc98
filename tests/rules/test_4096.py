from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from app.games.game4096.rules import Game4096
from tests.support.solvers import careless_4096_move, next_4096_move, slid, with_new_tile
from tests.support.table import Table

DIRECTIONS = ("up", "left", "down", "right")


def test_a_game_starts_with_a_single_2_at_the_top_left():
    table = Table(Game4096())
    assert table.view["cells"] == [2] + [0] * 15
    assert (table.mode, table.outcome.score) == ("classic", 0)


@given(
    st.lists(st.sampled_from([0, 2, 4, 8]), min_size=16, max_size=16), st.sampled_from(DIRECTIONS)
)
def test_any_board_slides_as_an_independent_model_does(cells, direction):
    assume(slid(cells, direction) != cells)
    table = Table(Game4096())
    table.state["cells"] = cells
    expected = with_new_tile(slid(cells, direction), table.view["draws"][0])
    table.move({"slide": direction})
    assert table.view["cells"] == expected


def test_new_tiles_are_2_nine_times_in_ten_and_fall_evenly_on_the_free_cells():
    table = Table(Game4096())
    tiles, places = Counter(), Counter()
    for _ in range(3000):
        table.state["cells"] = [0, 8] + [0] * 14
        table.move({"slide": "left"})
        [(place, tile)] = [pair for pair in enumerate(table.view["cells"]) if pair[1] in (2, 4)]
        tiles[tile] += 1
        places[place] += 1
    assert tiles[4] == pytest.approx(300, abs=50)
    assert [places[cell] for cell in range(1, 16)] == pytest.approx([200] * 15, abs=50)


def test_the_view_carries_the_next_64_draws_and_a_replay_none():
    table = Table(Game4096())
    before = table.view["draws"]
    table.move({"slide": "down"})
    assert set(table.view) == {"cells", "moves", "draws"}
    assert len(before) == len(set(table.view["draws"])) == 64
    assert table.view["draws"][:-1] == before[1:]
    assert table.rules.replay_view(table.state, table.moment()) == {"cells": table.view["cells"]}


@pytest.mark.parametrize("mode", Game4096.modes)
def test_a_game_is_lost_exactly_when_its_mode_says_and_then_records_its_score(mode):
    for seed in range(20):
        table = Table(Game4096(), mode, seed)
        while table.outcome.status == "playing":
            assert not table.outcome.recorded
            table.move(careless_4096_move(table.view))
            cells = table.view["cells"]
            stuck = all(slid(cells, direction) == cells for direction in DIRECTIONS)
            assert (table.outcome.status == "lost") == (stuck if mode == "classic" else all(cells))
        assert table.outcome.recorded


@pytest.mark.slow
def test_a_whole_game_can_be_won_and_scores_every_merge():
    table = Table(Game4096())
    fours = 0
    while table.outcome.status == "playing":
        fours += table.view["draws"][0] % 10 == 0
        table.move(next_4096_move(table.view))
    assert (table.outcome.status, table.outcome.recorded) == ("won", True)
    # Building 2^n from 2s earns (n - 1) × 2^n, less the merge that each dealt 4 saved.
    built = sum((tile.bit_length() - 2) * tile for tile in table.view["cells"] if tile)
    assert table.outcome.score == built - 4 * fours
