"""`--show screen`: scenes at the hardware's own size."""

import json
import random
from itertools import pairwise

import pytest

from hardware_bridge.client.stream import StreamError, parse_schedule
from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.layout import Layout, Size
from hardware_bridge.drawing.card import STEP_MS, STEPS
from hardware_bridge.drawing.flash_limit import FlashLimit
from hardware_bridge.outputs.packets import DdpPacker
from hardware_bridge.pixels.screen import ScreenEncoder, ScreenMap
from tests.bridge.fake_site import now_ms
from tests.bridge.receivers import ddp_frames
from tests.bridge.rig import wait_for
from tests.support.matrix import Shot

CORNER = {"x": 0, "y": 0, "colour": "#c86400", "shape": "square"}


def scenes_of(*cells, **fields):
    return [{"at_ms": 0, "board": {"columns": 2, "rows": 2, "cells": cells, **fields}}]


def card(score, name):
    return Shot([{"at_ms": 0, "card": {"score": score, "name": name, "colour": "#00ffff"}}], 0)


def test_a_matrix_gets_the_scene_while_the_port_and_other_lamps_get_the_windows(
    relay, site, board, receiver
):
    matrix, lamps = receiver("ddp"), receiver("ddp")
    screen = f"{matrix.url}?show=screen&size=16x16&serpentine&brightness=50"
    bridge = relay("--output", screen, "--output", lamps.url)
    site.send((0, "80 00 00"), scenes=scenes_of(CORNER, needs=21, title="Pipelines"))
    row = bytes([100, 50, 0]) * 8
    matrix.wait_for(((row + bytes(48) + row) * 4).ljust(768, b"\0"))
    lamps.wait_for(bytes.fromhex("ffb84d") + bytes(69))
    board.wait_for("80 00 00")
    assert site.requests[0][0].endswith("?client=bridge&show=screen")
    site.hang_up()
    wait_for(lambda: not any(matrix.frames[-1]))
    assert len(bridge.logged("Pipelines needs 21x21 pixels")) == 1


def test_a_scene_that_strobes_is_held_back_and_the_matrix_ends_dark(relay, site, receiver):
    matrix = receiver("ddp")
    bridge = relay("--output", matrix.url, "--show", "screen", "--size", "8x8")
    bridge.wait_for_log("Sending")
    flashes = [CORNER | {"start_ms": at, "end_ms": at + 50} for at in range(0, 900, 100)]
    end = CORNER | {"x": 1, "y": 1, "start_ms": 900}
    site.send(scenes=scenes_of(*flashes, end, started_ms=now_ms()))
    wait_for(lambda: matrix.frames and any(matrix.frames[-1][-3:]))
    assert 1 <= sum(a[0] < b[0] for a, b in pairwise(matrix.frames)) <= 3
    assert bridge.stop() == 0
    wait_for(lambda: not any(matrix.frames[-1]))


def test_wled_takes_every_packet_of_the_largest_frame():
    packer, frame = DdpPacker(Layout()), random.Random(1).randbytes(3 * 128 * 64)
    packets = [packet.data for _ in range(16) for packet in packer.pack(frame)]
    assert [each for _, each in ddp_frames(packets)] == [frame] * 16


def test_the_test_pattern_covers_a_whole_matrix_in_the_terminal(start):
    bridge = start("--terminal", "--test-pattern", "--show", "screen", "--size", "16x9")
    lit, dark = "# # " + ". " * 13 + ".\n", ". " * 15 + ".\n"
    wait_for(lambda: lit * 3 + dark * 6 in bridge.output, lambda: bridge.output)


def test_no_led_rises_over_three_times_a_second_and_each_catches_up():
    chance, limit, shown = random.Random(1), FlashLimit(50), []
    for at_ms in range(0, 4_000, 25):
        wanted = bytes(chance.choices((0, 40, 128, 255), k=150))
        shown.append(limit.apply(wanted, at_ms))
    for at in range(150):
        moves = [(n, b[at] > a[at]) for n, (a, b) in enumerate(pairwise(shown)) if a[at] != b[at]]
        rises = [n for (_, was_up), (n, is_up) in pairwise(moves) if is_up and not was_up]
        assert min(last - first for first, last in zip(rises, rises[3:], strict=False)) > 40
    assert limit.apply(wanted, 5_100) == wanted


def test_a_pixel_cannot_strobe_by_changing_its_colour_each_time():
    limit, flashes = FlashLimit(1), [b"\xff\0\0", b"\0\xff\0", b"\0\0\xff"] * 3
    wanted = [colour for flash in flashes for colour in (flash, bytes(3))]
    assert sum(any(limit.apply(each, 50 * at)) for at, each in enumerate(wanted)) == 3


@pytest.mark.parametrize("size", [(8, 8), (16, 16), (32, 8), (64, 64), (128, 64)])
def test_a_name_is_drawn_whole_or_not_at_all_and_never_flickers(size):
    def frames(name):
        return [card("1234", name).after(step * STEP_MS).draw(*size) for step in range(STEPS)]

    alone = frames("")
    assert any(alone[0])
    assert frames("ЗОЯ") == frames("ANN李") == frames("W" * 32) == alone
    named, limit = frames("HANNAH"), FlashLimit(size[0] * size[1])
    assert named != alone
    assert [limit.apply(each, step * STEP_MS) for step, each in enumerate(named)] == named


@pytest.mark.parametrize(
    ("layout", "wire"),
    [
        ({}, [0, 1, 8, 9]),
        ({"serpentine": True}, [0, 1, 15, 14]),
        ({"columns": True, "serpentine": True}, [0, 8, 57, 49]),
        ({"rotate": 90}, [56, 48, 57, 49]),
        ({"flip": "both"}, [63, 62, 55, 54]),
    ],
)
def test_the_picture_follows_the_wire(layout, wire):
    layout = Layout(size=Size(8, 8), **layout)
    numbered = bytes(at for at in range(64) for _ in range(3))
    channels = ScreenEncoder(layout, ScreenMap(layout)).encode(numbered)
    assert sorted(channels) == list(numbered)
    assert [channels[3 * pixel] for pixel in (0, 1, 8, 9)] == wire


@pytest.mark.parametrize(
    ("layout", "pixel"),
    [
        ({"order": "grb"}, [100, 200, 50]),
        ({"pixel": "rgbw", "brightness": 50}, [75, 25, 0, 25]),
        ({"pixel": "mono"}, [200]),
        ({"gamma": 2}, [157, 39, 10]),
    ],
)
def test_a_maps_pixels_get_their_channels_and_unused_ones_stay_dark(tmp_path, layout, pixel):
    rows = [" ".join(str(3 + 8 * y + x) for x in range(8)) for y in range(8)]
    (tmp_path / "map.txt").write_text("\n".join(rows).replace("66", "66-68"))
    layout = Layout(map=tmp_path / "map.txt", **layout)
    channels = ScreenEncoder(layout, ScreenMap(layout)).encode(bytes([200, 100, 50]) * 64)
    assert channels == bytes(2 * len(pixel)) + bytes(pixel) * 66


@pytest.mark.parametrize("size", [Size(8, 3), Size(128, 65)])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(SettingsError, match=f"from 8x8 .* 128x64, and the size is {size}"):
        ScreenMap(Layout(size=size))


@pytest.mark.parametrize(
    "scenes",
    [
        [[]],
        [{}],
        scenes_of(CORNER, rows=0),
        scenes_of(CORNER | {"colour": "red"}),
        scenes_of(CORNER | {"x": float("nan")}),
        scenes_of(CORNER | {"width": 100}),
        scenes_of(CORNER | {"label": 7}),
    ],
)
def test_a_malformed_scene_is_refused(scenes):
    with pytest.raises(StreamError):
        parse_schedule(json.dumps({"now_ms": 0, "frames": [], "scenes": scenes}).encode(), 0)
