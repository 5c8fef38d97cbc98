"""A wall's lamps have the colours that the pages give the same pads and players."""

import re
from contextlib import closing

import pytest

from app.games.keybeats import rules as keybeats
from app.games.simon import rules as simon
from tests.support.games import GAMES
from tests.support.javascript import FILES


def colours_in_styles(game, name):
    """Lists the values that a game's styles give a custom property, with the tokens filled in."""
    tokens = dict(re.findall(r"(--[\w-]+): (#\w+);", FILES["shared/tokens.css"].read_text()))
    styles = "".join(path.read_text() for path in (GAMES[game].folder / "static").glob("*.css"))
    values = re.findall(rf"{name}: (?:var\()?([#\w-]+)", styles)
    return [tokens.get(value, value) for value in values]


def colours_on_wall(client):
    with closing(client.events("/walls/library/events?client=bridge")) as events:
        colours = next(events)["colours"]
    assert len(colours) == 24
    return colours


@pytest.mark.parametrize("rules", [simon, keybeats])
def test_a_pads_windows_have_the_pads_colour(arcade, guest, rules):
    game = rules.__name__.split(".")[2]
    guest.deal(game, wall=arcade.add_wall())
    colours = colours_on_wall(guest)
    on_wall = [
        {colour for index, colour in enumerate(colours) if windows & 0x800000 >> index}
        for windows in rules.PAD_WINDOWS
    ]
    assert on_wall == [{each} for each in colours_in_styles(game, "--colour")[: rules.PADS]]


def test_each_side_has_its_players_colour_until_the_winner_takes_the_wall(arcade, guest):
    key = arcade.add_wall()
    assert len(set(colours_on_wall(guest))) == 1
    play = guest.deal("blinks", wall=key)
    left, right = colours_in_styles("blinks", r"--side-\d")
    assert colours_on_wall(guest) == ([left] * 4 + [right] * 4) * 3
    for _ in range(3):
        guest.answer_duel(guest.answer_duel(play, 1, right=False), 2)
    assert set(colours_on_wall(guest)) == {right, "#ffffff"}
