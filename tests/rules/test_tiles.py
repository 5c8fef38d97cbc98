from collections import Counter

import pytest

from app.games.tiles.rules import Tiles
from app.rules.contract import Forbidden
from tests.support.solvers import beside, manhattan, solve_tiles
from tests.support.table import Table

UNDO = {"undo": True}


def deals(mode, count=200):
    return [Table(Tiles(), mode, seed) for seed in range(count)]


def is_solvable(cells, size):
    """The classic test by inversions, which the dealer does not use."""
    tiles = [tile for tile in cells if tile]
    inversions = sum(a > b for index, a in enumerate(tiles) for b in tiles[index + 1 :])
    rows_below_blank = size - 1 - cells.index(0) // size
    return (inversions + (rows_below_blank if size % 2 == 0 else 0)) % 2 == 0


def wander(table, moves):
    """Returns the board before each move."""
    boards = []
    for step in range(moves):
        boards.append(table.view["cells"])
        options = list(beside(boards[-1].index(0), table.view["size"]).values())
        table.move({"slide": options[step % len(options)]})
    return boards


def test_the_shortest_solution_of_every_easy_deal_is_22_moves():
    for table in deals("easy"):
        assert (table.view["size"], table.view["par"]) == (3, 22)
        assert len(solve_tiles(table.view)) == 22


@pytest.mark.parametrize(("mode", "size", "par"), [("medium", 4, 36), ("hard", 5, 74)])
def test_larger_deals_are_solvable_and_their_distances_add_up_to_par(mode, size, par):
    for table in deals(mode, 500):
        cells = table.view["cells"]
        assert sorted(cells) == list(range(size * size))
        assert manhattan(cells) == table.view["par"] == par
        assert is_solvable(cells, size)


@pytest.mark.parametrize("mode", Tiles.modes)
def test_a_solution_wins_on_its_last_move_and_only_then_scores(mode):
    for table in deals(mode, 10):
        solution = solve_tiles(table.view)
        for move in solution:
            assert (table.outcome.status, table.outcome.score) == ("playing", 0)
            assert not table.outcome.recorded
            table.move(move)
        assert (table.outcome.status, table.outcome.recorded) == ("won", True)
        assert table.outcome.score == pytest.approx(
            10_000 * table.view["par"] / len(solution), abs=0.5
        )


@pytest.mark.parametrize("mode", Tiles.modes)
def test_deals_vary_and_the_same_key_deals_the_same_board(mode):
    boards = [tuple(table.view["cells"]) for table in deals(mode, 100)]
    assert len(set(boards)) >= 98
    assert max(Counter(board.index(0) for board in boards).values()) < 40
    assert tuple(Table(Tiles(), mode, 7).view["cells"]) == boards[7]


@pytest.mark.parametrize(("mode", "kept"), [("easy", 40), ("medium", 5), ("hard", 3)])
def test_undo_goes_back_as_far_as_the_mode_keeps(mode, kept):
    table = Table(Tiles(), mode)
    boards = wander(table, 40)
    for _ in range(kept):
        table.move(UNDO)
        assert table.view["cells"] == boards.pop()
    assert table.view["moves"] == 40 - kept
    with pytest.raises(Forbidden) as refusal:
        table.move(UNDO)
    assert refusal.value.code == "nothing_to_undo"


def test_undone_moves_cost_no_points_but_lose_a_tie():
    straight, wandering = Table(Tiles()), Table(Tiles())
    wander(wandering, 1)
    wandering.move(UNDO)
    for move in solve_tiles(straight.view):
        straight.move(move, after_ms=5000)
        wandering.move(move, after_ms=100)
    assert straight.outcome.score == wandering.outcome.score == 10_000
    assert (straight.outcome.ties, wandering.outcome.ties) == ((22, 110_000), (24, 4200))
