"""The bridge and the pages read the same steps from the same feet."""

import json
import subprocess
from dataclasses import asdict

import pytest

from hardware_bridge.mats.arrows import ArrowReader
from hardware_bridge.mats.inputs import Axis, Hat, Reading
from tests.support.javascript import MODULE_URLS

POLLS = 12
REST, BOTH = -1 / 255, 1 / 255
AXES = {
    "left": Axis(0, -1, REST),
    "right": Axis(0, 1, REST),
    "up": Axis(1, -1, REST),
    "down": Axis(1, 1, REST),
}
HAT = {"up": Hat(0, 1), "right": Hat(0, 2), "down": Hat(0, 4), "left": Hat(0, 8)}
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8
# A browser shows a hat as one axis, with its eight directions from -1 to 1.
CLOCKWISE = [UP, UP | RIGHT, RIGHT, RIGHT | DOWN, DOWN, DOWN | LEFT, LEFT, LEFT | UP]
HAT_AS_AXIS = {bits: at * 2 / 7 - 1 for at, bits in enumerate(CLOCKWISE)} | {0: 9 / 7}

# The hat's or the first axis' states, and the steps that they are.
CASES = {
    "up held, right tapped": (HAT, [0, UP, UP | RIGHT, UP, 0], "up right"),
    "up held, left tapped twice": (HAT, [0, *[UP, UP | LEFT] * 2, UP, 0], "up left left"),
    "rolling round a hat": (HAT, [0, LEFT, LEFT | DOWN, DOWN, DOWN | RIGHT, 0], "left down right"),
    "a hat that swings": (HAT, [0, UP, DOWN, UP, 0, UP], "up down up"),
    "an axis that swings": (AXES, [REST, -1, 1, -1, 1, -1, REST], "left right right"),
    "one count off for both": (AXES, [REST, -1, BOTH, -1, REST], "left right"),
    "feet that take turns": (AXES, [REST, -1, BOTH, 1, BOTH, -1, REST], "left right left"),
    "a foot that is lifted": (AXES, [REST, -1, REST, -1, REST, 1], "left left right"),
    "both, lost in a dead zone": (AXES, [0, -1, 0, -1, 0], "left left"),
    "a stick that rests anywhere": (AXES, [REST, -0.3, -1, BOTH, -1, REST], "left left"),
    "a rest that has moved": (AXES, [BOTH, -1, BOTH, -1, BOTH], "left left"),
}
READ_IN_NODE = """
import { json } from "node:stream/consumers";
const { ArrowReader } = await import(process.argv[1]);
const read = ([arrows, polls]) => {
  const reader = new ArrowReader(arrows);
  return polls.flatMap((axes) => reader.steps({ axes, buttons: [] })).join(" ");
};
console.log(JSON.stringify((await json(process.stdin)).map(read)));
"""


@pytest.mark.parametrize("name", CASES)
def test_in_the_bridge(name):
    arrows, states, expected = CASES[name]
    reader, steps = ArrowReader(arrows), []
    for state in states:
        hats, axes = ((state,), ()) if arrows is HAT else ((), (state, REST))
        for _ in range(POLLS):
            steps += reader.steps(Reading(0, "model", "Mat", (), hats, axes))
    assert " ".join(steps) == expected


def as_in_a_browser(arrows, states):
    if arrows is HAT:
        arrows = {way: Axis(0, HAT_AS_AXIS[hat.bit], HAT_AS_AXIS[0]) for way, hat in HAT.items()}
        # Some browsers report 0 until the hat first moves.
        states = [0, *(HAT_AS_AXIS[state] for state in states)]
    polls = [[state, REST] for state in states for _ in range(POLLS)]
    return {way: asdict(each) for way, each in arrows.items()}, polls


def test_in_the_pages():
    module = MODULE_URLS["mats/arrows.js"]
    cases = json.dumps([as_in_a_browser(arrows, states) for arrows, states, _ in CASES.values()])
    command = ["node", "--input-type=module", "-e", READ_IN_NODE, module]
    steps = json.loads(subprocess.check_output(command, input=cases, text=True))
    assert dict(zip(CASES, steps, strict=True)) == {name: case[2] for name, case in CASES.items()}
