"""A wall's page has its own copy of the bridge's drawing code. Both must give the same bytes."""

import math
import random
from hashlib import sha256

import pytest

from app.rules.scenes import EFFECTS, SHAPES, Cell, Scene
from app.walls.scene_documents import describe_board
from hardware_bridge.client.scenes import parse_scenes
from hardware_bridge.drawing.flash_limit import FlashLimit
from hardware_bridge.drawing.font import GLYPHS
from hardware_bridge.drawing.scene import draw_scene
from tests.support.javascript import run_script
from tests.support.matrix import MatrixHall, shoot_every_game

IN_THE_PAGE = """
const { createHash } = await import("node:crypto");
const { drawScene } = await load("walls/matrix/scene.js");
const { FlashLimit } = await load("walls/matrix/flash-limit.js");
return input.map(([scene, width, height, times]) => {
  const limit = new FlashLimit(width * height);
  return times.map((atMs) => {
    const { pixels, nextMs } = drawScene(scene, width, height, atMs);
    const digest = createHash("sha256").update(limit.apply(pixels, atMs)).digest("hex");
    return [digest, nextMs, limit.isHolding];
  });
});
"""


def at_the_bridge(scene, width, height, times):
    limit, [parsed] = FlashLimit(width * height), parse_scenes([scene])
    for at_ms in times:
        pixels, next_ms = draw_scene(parsed, width, height, at_ms)
        digest = sha256(limit.apply(pixels, at_ms)).hexdigest()
        yield [digest, None if next_ms == math.inf else next_ms, limit.is_holding]


def check_same(cases):
    drawn = run_script(IN_THE_PAGE, cases)
    for case, frames in zip(cases, drawn, strict=True):
        assert frames == list(at_the_bridge(*case)), case
    return drawn


def random_scene(chance):
    def colour():
        return f"#{chance.randbytes(3).hex()}"

    def text(most):
        return "".join(chance.choices([*GLYPHS, "Я"], k=chance.randint(0, most)))

    def cell():
        start_ms = chance.randrange(-200, 900)
        return Cell(
            *(chance.uniform(-1, columns), chance.randrange(rows), colour()),
            *(chance.choice(SHAPES), text(4), text(1)),
            *(chance.uniform(0.1, columns), chance.randint(1, rows), chance.randrange(16)),
            *(start_ms, chance.choice([None, start_ms + 60]), chance.choice(EFFECTS)),
            *(chance.choice([0, 300]), chance.uniform(-2, 9), chance.randrange(9), colour()),
        )

    columns, rows, scene = chance.randint(1, 10), chance.randint(1, 10), {"at_ms": 0}
    if chance.random() < 0.7:
        board = Scene(columns, rows, [cell() for _ in range(25)], 20, chance.random() < 0.3)
        scene["board"] = describe_board(board, 0)
    if chance.random() < 0.8:
        scene["card"] = {"score": text(6), "name": text(14), "title": text(9), "colour": colour()}
    return scene


def test_any_scene_has_the_same_pixels_in_the_page():
    chance, times = random.Random(25), [*range(0, 1_100, 110), 2_500, 5_000, 7_000, 11_000]
    sides = (8, 8, 11, 16, 23, 32, 64)
    cases = [
        [random_scene(chance), chance.choice(sides), chance.choice(sides), times] for _ in range(50)
    ]
    for sign in GLYPHS:
        label = {"x": 0, "y": 0, "colour": "#ffffff", "shape": "text", "label": sign}
        cases.append([{"at_ms": 0, "board": describe_board(Scene(1, 1, []), 0)}, 10, 10, [0]])
        cases[-1][0]["board"]["cells"] = [label]
    assert any(is_holding for frames in check_same(cases) for *_, is_holding in frames)


@pytest.mark.slow
def test_every_game_has_the_same_pixels_in_the_page(arcade):
    sizes = ((8, 8), (16, 16), (32, 32), (64, 64), (128, 64), (8, 32))
    check_same(
        [
            [shot.scene, *size, [shot.at_ms + ms for ms in (0, 25, 100, 150, 1_500, 6_000)]]
            for _, shot in shoot_every_game(MatrixHall(arcade))
            for size in sizes
        ]
    )
