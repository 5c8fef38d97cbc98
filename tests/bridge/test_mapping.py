"""From the picture to each pixel's channels."""

import pytest

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.layout import Layout, Size
from hardware_bridge.frames.picture import ALL_AMBER
from hardware_bridge.pixels.channels import ChannelEncoder
from hardware_bridge.pixels.dimmer import DARK, Dimmer
from hardware_bridge.pixels.mapping import PixelMap

# A letter for each window, and a dot for a pixel that shows none.
LETTERS = "abcdefghijklmnopqrstuvwx."
FRONT = "1 2 3 4 5 6 7 8\n16 15 14 13 12 11 10 9\n17-18 19 20 - 21 22 23 25\n"
FRONT_WIRE = "abcdefghponmlkjiqqrsuvw.x"


def wire(**layout):
    return "".join(LETTERS[window] for window in PixelMap(Layout(**layout)).windows)


@pytest.mark.parametrize(
    ("layout", "runs"),
    [
        ({}, "abcdefgh ijklmnop qrstuvwx"),
        ({"serpentine": True}, "abcdefgh ponmlkji qrstuvwx"),
        ({"flip": "horizontal"}, "hgfedcba ponmlkji xwvutsrq"),
        ({"flip": "vertical"}, "qrstuvwx ijklmnop abcdefgh"),
        ({"rotate": 180}, "xwvutsrq ponmlkji hgfedcba"),
        ({"columns": True, "serpentine": True}, "aiq rjb cks tld emu vnf gow xph"),
        ({"size": Size(3, 8), "rotate": 90}, "qia rjb skc tld ume vnf wog xph"),
        (
            {"size": Size(3, 8), "rotate": 270, "flip": "vertical"},
            "aiq bjr cks dlt emu fnv gow hpx",
        ),
        ({"size": Size(11, 4)}, ".abcdefgh.. .ijklmnop.. .qrstuvwx.. ..........."),
    ],
)
def test_the_picture_follows_the_wiring(layout, runs):
    assert wire(**layout) == runs.replace(" ", "")


def test_the_picture_is_scaled_by_a_whole_number_and_centred():
    rows = ["aabbccddeeffgghh", "iijjkkllmmnnoopp", "qqrrssttuuvvwwxx"]
    picture = "".join(f".{row}.." * 2 for row in rows)
    assert wire(size=Size(19, 9)) == "." * 19 + picture + "." * 38


@pytest.fixture
def mapped(tmp_path):
    def mapped(content, **layout):
        path = tmp_path / "front.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return wire(map=path, **layout)

    return mapped


SAVED_AS = {
    "plain": FRONT,
    "notes": f"# The front, from the street\n\n{FRONT}".replace(" 9\n", " 9  # first floor\n"),
    "commas": "sep=,\n" + FRONT.replace(" - ", "  ").replace(" ", ","),
    "a spreadsheet's margins": ";;;\n"
    + "".join(f";{row};;\n" for row in FRONT.replace(" ", ";").split()),
    "tabs and a mark": FRONT.replace(" ", "\t").replace("\n", "\r\n").encode("utf-8-sig"),
    "quoted": "".join(f'"{row}"\n' for row in FRONT.replace(" ", '","').split()),
    "aligned with tabs and spaces": FRONT.replace("1 2 3 ", "1\t\t2 \t3  "),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_map_means_the_same_however_it_was_saved(mapped, how):
    assert mapped(SAVED_AS[how]) == FRONT_WIRE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# to do", "holds no map"),
        (FRONT.replace("25", "9"), "line 3: pixel 9 is already on line 2"),
        (FRONT.replace(" - ", " "), "line 3: this row has 7 places, and the first has 8"),
        (FRONT.replace("25", "0"), "line 3: pixels count from 1"),
        (FRONT.replace("25", "25-99999"), "line 3: pixels count from 1 to 65,536"),
        (f"Front\n{FRONT}", "line 1: 'Front' is no pixel"),
        (f"#REF! {FRONT}", "line 1: '#REF!' is no pixel"),
        ("1 2 3\n4 5 6", "is 3x2, smaller than the picture's 8x3"),
        ("- - - - - - - -\n" * 3, "no lamp lies under the picture"),
    ],
)
def test_a_wrong_map_is_explained(mapped, content, message):
    with pytest.raises(SettingsError, match=message):
        mapped(content)


@pytest.mark.parametrize("layout", [{"serpentine": True}, {"size": Size(10, 4)}])
def test_a_map_is_not_mixed_with_other_wiring(mapped, layout):
    with pytest.raises(SettingsError, match=f"--{next(iter(layout))}"):
        mapped(FRONT, **layout)


@pytest.mark.parametrize(
    ("settings", "values"),
    [
        ({}, [200, 100, 40]),
        ({"order": "grb", "brightness": 50}, [50, 100, 20]),
        ({"gamma": 2}, [157, 39, 6]),
        ({"pixel": "rgbw"}, [160, 60, 0, 40]),
        ({"pixel": "rgbw", "order": "wbgr"}, [40, 0, 60, 160]),
        ({"pixel": "mono", "brightness": 80}, [204]),
    ],
)
def test_a_colour_becomes_a_pixels_channels(settings, values):
    layout = Layout(**settings)
    channels = ChannelEncoder(layout, PixelMap(layout)).encode(
        [((200, 100, 40), 1.0)] + [DARK] * 23
    )
    assert channels == bytes(values) + bytes(23 * len(values))


def test_a_lamp_lights_at_once_and_cools_in_its_own_colour_before_the_next_step():
    dimmer, blue = Dimmer(Layout.fade), ((0, 0, 255),) * 24
    assert dimmer.lights((0x80, 0, 0), blue, 0)[0] == (blue[0], 1)
    cooling = [dimmer.lights((0, 0, 0), ALL_AMBER, at)[0] for at in (1, 1.05, 1.1)]
    assert {colour for colour, _ in cooling} == {blue[0]}
    assert cooling[0][1] > cooling[1][1] > cooling[2][1] > 0
    assert not dimmer.is_steady
    assert dimmer.lights((0, 0, 0), ALL_AMBER, 1.18)[0] == DARK
    assert dimmer.is_steady


@pytest.mark.parametrize(("period_ms", "flashes"), [(100, 9), (340, 9), (500, 6)])
def test_no_lamp_flashes_over_three_times_a_second(period_ms, flashes):
    dimmer, onsets, was_lit = Dimmer(0), [], False
    for ms in range(0, 3000, 10):
        rows = (0x80 * (ms % period_ms < period_ms / 2), 0, 0)
        is_lit = dimmer.lights(rows, ALL_AMBER, ms / 1000)[0] != DARK
        onsets += [ms] * (is_lit and not was_lit)
        was_lit = is_lit
    assert len(onsets) == flashes
    assert all(later - first >= 1000 for first, later in zip(onsets, onsets[3:], strict=False))
