"""Mats on SDL's virtual joysticks, polled by the test."""

import logging

import pytest

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.mats.inputs import DIRECTIONS
from hardware_bridge.mats.joysticks import Joysticks
from hardware_bridge.mats.sides import Sides
from tests.bridge.virtual_mats import VirtualMat


class Floor:
    def __init__(self, joysticks, path):
        self._joysticks, self.path = joysticks, path
        self.restart()

    def restart(self, **options):
        self.steps = []
        self.sides = Sides(
            self.path, lambda side, way: self.steps.append(f"{side} {way}"), **options
        )

    def poll(self):
        for _ in range(14):
            self.sides.update(self._joysticks.read())

    def plug_in(self, kind):
        mat = VirtualMat(kind)
        self.poll()
        return mat

    def step(self, mat, *moments):
        """Steps on each moment's arrows, and off again."""
        for arrows in moments:
            for standing_on in (arrows.split(), []):
                mat.stand_on(*standing_on)
                self.poll()


@pytest.fixture
def floor(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    with Joysticks() as joysticks:
        yield Floor(joysticks, tmp_path / "mats.json")


@pytest.mark.parametrize("kind", ["buttons", "axes", "hat"])
def test_a_mat_of_any_kind_is_learnt_and_remembered(floor, kind, caplog):
    mat = floor.plug_in(kind)
    for arrow in DIRECTIONS:
        assert caplog.messages[-1] == f"Player 1: step on {arrow}, and off again."
        floor.step(mat, arrow)
    assert floor.steps == []
    floor.restart()
    floor.step(mat, "right", "up", "up", "left down")
    assert floor.steps == ["1 right", "1 up", "1 up", "1 left", "1 down"]


def test_learning_refuses_an_arrow_twice_and_a_diagonal(floor, caplog):
    floor.step(floor.plug_in("hat"), "up", "up", "left down")
    assert caplog.messages[-2:] == [
        "That arrow is taken. Player 1: step on left, and off again.",
        "That was two arrows at once. Player 1: step on left, and off again.",
    ]


def test_two_mats_of_one_model_keep_their_sides_when_one_is_replugged(floor, caplog):
    right, left = floor.plug_in("buttons"), floor.plug_in("buttons")
    floor.step(left, *DIRECTIONS)
    floor.step(right, *DIRECTIONS)
    floor.restart()
    floor.step(left, "down")
    right.unplug()
    floor.step(left, "up")
    floor.step(floor.plug_in("buttons"), "right")
    assert floor.steps == ["1 down", "1 up", "2 right"]
    assert caplog.text.count("Player 2's mat is unplugged") == 1


def test_a_gamepad_needs_no_set_up_even_beside_a_mat(floor):
    mat = floor.plug_in("hat")
    floor.step(mat, *DIRECTIONS)
    floor.step(floor.plug_in("gamepad"), "left", "up")
    floor.step(mat, "down")
    assert floor.steps == ["2 left", "2 up", "1 down"]


def test_setting_up_learns_a_mat_that_passes_for_a_gamepad(floor):
    floor.restart(is_setting_up=True)
    mat = floor.plug_in("gamepad")
    floor.step(mat, "down", "right", "up", "left")
    floor.restart()
    floor.step(mat, "down")
    assert floor.steps == ["1 up"]


def test_a_mat_that_cannot_be_stored_still_plays(floor, caplog, tmp_path):
    floor.path = tmp_path / "nowhere" / "mats.json"
    floor.restart()
    floor.step(floor.plug_in("buttons"), *DIRECTIONS, "up")
    assert floor.steps == ["1 up"]
    assert "Cannot write" in caplog.text


@pytest.mark.parametrize("content", ["", "[1]", '{"1": {"arrows": {}}}'])
def test_a_damaged_file_is_named(floor, content):
    floor.path.write_text(content)
    with pytest.raises(SettingsError, match=r"mats\.json is no file of mats"):
        floor.restart()
