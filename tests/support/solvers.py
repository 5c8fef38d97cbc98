"""Plays the puzzles from a play's view alone. Shares no code, and no method, with the dealers.

`solve_tiles(view)` and `solve_pipes(view)` give the moves that win. `next_4096_move(view)` gives
a good move, and `careless_4096_move(view)` one that ends a game soon.
"""

from functools import cache
from heapq import heappop, heappush
from itertools import groupby
from math import inf, isqrt

COMPASS = {1: (-1, 0), 2: (0, 1), 4: (1, 0), 8: (0, -1)}
FACING = {1: 4, 2: 8, 4: 1, 8: 2}
CLOCKWISE = {1: 2, 2: 4, 4: 8, 8: 1}


@cache
def beside(cell, size):
    """The neighbouring cells, by side: north 1, east 2, south 4, west 8."""
    row, column = divmod(cell, size)
    places = {side: (row + down, column + right) for side, (down, right) in COMPASS.items()}
    return {side: r * size + c for side, (r, c) in places.items() if {r, c} <= set(range(size))}


@cache
def distance(cell, other, size):
    return sum(abs(a - b) for a, b in zip(divmod(cell, size), divmod(other, size), strict=True))


def manhattan(cells):
    size = isqrt(len(cells))
    return sum(distance(cell, tile - 1, size) for cell, tile in enumerate(cells) if tile)


def solve_tiles(view):
    """A shortest solution on 3×3. Larger boards are done a tile or two at a time, like a person."""
    cells, size = list(view["cells"]), view["size"]
    slides, placed = [], set()
    for group in _tile_groups(size):
        for cell in _bring_home(cells, group, placed, size):
            cells[cells.index(0)], cells[cell] = cells[cell], 0
            slides.append({"slide": cell})
            if not manhattan(cells):
                return slides
        placed |= {tile - 1 for tile in group}
    return slides


def _tile_groups(size):
    """The top row and left column until 3×3 is left. A line's last two tiles go in together."""
    for corner in range(size - 3):
        row = [corner * size + column + 1 for column in range(corner, size)]
        column = [below * size + corner + 1 for below in range(corner + 1, size)]
        for line in (row, column):
            yield from ([tile] for tile in line[:-2])
            yield line[-2:]
    last_three = range(size - 3, size)
    yield [row * size + column + 1 for row in last_three for column in last_three][:-1]


def _bring_home(cells, tiles, placed, size):
    """A* over the places of `tiles` and the blank, leaving the `placed` cells alone."""

    def estimate(places):
        return sum(distance(at, tile - 1, size) for at, tile in zip(places, tiles, strict=True))

    places = tuple(cells.index(tile) for tile in tiles)
    queue, seen = [(estimate(places), cells.index(0), places, ())], set()
    while queue:
        cost, blank, places, path = heappop(queue)
        if cost == len(path):
            return path
        if (blank, places) in seen:
            continue
        seen.add((blank, places))
        for cell in beside(blank, size).values():
            after = tuple(blank if at == cell else at for at in places)
            if cell not in placed and (cell, after) not in seen:
                heappush(queue, (len(path) + 1 + estimate(after), cell, after, (*path, cell)))
    raise AssertionError(f"No solution: {cells}")


@cache
def turns_to_open(pipe, entry, way_out):
    sides = {side for side in COMPASS if pipe & side}
    for turns in range(4):
        if entry != way_out and {entry, way_out} <= sides:
            return turns
        sides = {CLOCKWISE[side] for side in sides}
    return inf


def solve_pipes(view):
    """The fewest turns: tries every path that visits no cell twice, on ever larger budgets."""
    if "end" not in view:
        return solve_net(view)
    cells, size, start, end = view["cells"], view["size"], view["start"], view["end"]
    at_least = _turns_at_least(view)

    def extend(cell, entry, budget, used):
        if cell in used or at_least.get((cell, entry), inf) > budget:
            return None
        if cell == end:
            return []
        for side, other in beside(cell, size).items():
            turns = turns_to_open(cells[cell], entry, side)
            if turns > budget:
                continue
            rest = extend(other, FACING[side], budget - turns, used | {cell})
            if rest is not None:
                return [{"rotate": cell}] * turns + rest
        return None

    for budget in range(3 * len(cells)):
        moves = extend(beside(start, size)[cells[start]], FACING[cells[start]], budget, {start})
        if moves is not None:
            return moves
    raise AssertionError(f"No solution: {view}")


def _turns_at_least(view):
    """A lower bound from each cell and entry side to the end, relaxed until nothing improves."""
    cells, size, end = view["cells"], view["size"], view["end"]
    bounds = {(end, cells[end]): 0}
    improved = list(bounds)
    for reached, reached_by in improved:
        cell = beside(reached, size).get(reached_by)
        if cell in (None, end, view["start"]):
            continue
        for entry in COMPASS:
            turns = turns_to_open(cells[cell], entry, FACING[reached_by])
            if bounds[reached, reached_by] + turns < bounds.get((cell, entry), inf):
                bounds[cell, entry] = bounds[reached, reached_by] + turns
                improved.append((cell, entry))
    return bounds


def ways_to_lie(pipe):
    """A pipe after no turn, one turn and so on, until it looks as it did."""
    ways = [pipe]
    while (way := sum(CLOCKWISE[side] for side in COMPASS if ways[-1] & side)) != pipe:
        ways.append(way)
    return ways


def net_solutions(view):
    """Every solution, by brute force: lays pipes row by row wherever their openings all meet."""
    cells, size = view["cells"], view["size"]

    def fits(way, laid):
        others = beside(len(laid), size)
        return not any(way & side for side in COMPASS if side not in others) and all(
            bool(way & side) == bool(laid[other] & FACING[side])
            for side, other in others.items()
            if other < len(laid)
        )

    def is_one_net(laid):
        reached = [0]
        for cell in reached:
            joined = [other for side, other in beside(cell, size).items() if laid[cell] & side]
            reached += [other for other in joined if other not in reached]
        return len(reached) == len(laid)

    boards = [[]]
    for ways in map(ways_to_lie, cells):
        boards = [[*laid, way] for laid in boards for way in ways if fits(way, laid)]
    return list(filter(is_one_net, boards))


def solve_net(view):
    [solution] = net_solutions(view)
    turns = [ways_to_lie(pipe).index(solution[cell]) for cell, pipe in enumerate(view["cells"])]
    return [{"rotate": cell} for cell, count in enumerate(turns) for _ in range(count)]


@cache
def _packed_left(row):
    packed = []
    for tile, run in groupby(filter(None, row)):
        pairs, odd = divmod(len(list(run)), 2)
        packed += [tile * 2] * pairs + [tile] * odd
    return packed + [0] * (4 - len(packed))


def slid(cells, direction):
    """A 4096 board after a slide, before the new tile."""
    after = list(cells)
    for index in range(4):
        line = (
            slice(index, 16, 4) if direction in ("up", "down") else slice(4 * index, 4 * index + 4)
        )
        order = 1 if direction in ("up", "left") else -1
        after[line] = _packed_left(tuple(cells[line][::order]))[::order]
    return after


def with_new_tile(cells, draw):
    free = [cell for cell in range(16) if not cells[cell]]
    place, tenth = divmod(draw, 10)
    chosen = free[place % len(free)]
    return [*cells[:chosen], 2 if tenth else 4, *cells[chosen + 1 :]]


def _legal_slides(cells):
    boards = {direction: slid(cells, direction) for direction in ("left", "up", "right", "down")}
    return {direction: board for direction, board in boards.items() if board != cells}


def careless_4096_move(view):
    """Merges as little as it can."""
    boards = _legal_slides(view["cells"])
    return {"slide": min(boards, key=lambda direction: boards[direction].count(0))}


SNAKE = [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12]


def next_4096_move(view, depth=4):
    """Looks ahead through the view's draws, and keeps large tiles in a chain from the top left."""

    def worth(board, draws):
        if 4096 in board:
            return inf
        cells = with_new_tile(board, draws[0])
        if len(draws) == 1:
            return sum(cells[cell] * 0.5**place for place, cell in enumerate(SNAKE))
        return max((worth(after, draws[1:]) for after in _legal_slides(cells).values()), default=0)

    boards = _legal_slides(view["cells"])
    return {"slide": max(boards, key=lambda way: worth(boards[way], view["draws"][:depth]))}
