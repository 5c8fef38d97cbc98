"""The pages of Simon and KeyBeats predict what the Python rules decide."""

import random

import pytest

from app.games.keybeats.rules import KeyBeats
from app.games.simon.rules import Simon
from tests.support.javascript import call_each
from tests.support.table import Table

MODES = [("simon", Simon(), mode) for mode in Simon.modes]
MODES += [("keybeats", KeyBeats(), mode) for mode in KeyBeats.modes]


def some_move(table, chance):
    view = table.view
    if chance.random() < 0.02:
        return (
            {"timeout": True}
            if table.mode == "classic" and chance.random() < 0.2
            else {"again": True}
        )
    pad = view["sequence"][~view["position"] if table.mode == "reverse" else view["position"]]
    move = {"press": (pad + 1) % 4 if chance.random() < 0.01 else pad}
    if table.mode == "rhythm":
        beat, errors = view["beats"][view["position"]], [0, 0, 0, 0, 45, -46, 90, -91, 180, -181]
        move["at_ms"] = 1000 + beat["at_ms"] + chance.choice(errors)
        move["held_ms"] = beat["held_ms"] + chance.choice([0, 80, -81, 160, -161])
    return move


def play_of(table):
    return table.play | {"repeats_left": table.rules.repeats_left(table.state)}


@pytest.mark.parametrize(("game", "rules", "mode"), MODES, ids=[mode for _, _, mode in MODES])
def test_every_move_is_predicted_but_for_the_next_rounds_new_step(game, rules, mode):
    chance, cases = random.Random(mode), []
    for seed in range(12):
        table = Table(rules, mode, seed)
        while table.outcome.status == "playing" and len(table.view["sequence"]) < 22:
            before, move = play_of(table), some_move(table, chance)
            table.move(move)
            cases.append((before, move, play_of(table)))
    predicted = call_each(f"games/{game}/predict.js", "predict", [case[:2] for case in cases])
    for (before, _, after), changes in zip(cases, predicted, strict=True):
        guess = before | changes
        if len(after["view"]["sequence"]) > len(before["view"]["sequence"]):
            assert guess["view"]["position"] == len(before["view"]["sequence"])
            assert guess["view"].get("tally") == after["view"].get("tally")
            guess |= {"view": after["view"], "repeats_left": after["repeats_left"]}
        assert guess == after
