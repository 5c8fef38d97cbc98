"""The packets as programs of other authors read them: Wireshark's dissectors, and OLA."""

import json
import subprocess
import sys

import pytest

from tests.bridge.rig import ROOT, need, wait_for

pytestmark = pytest.mark.slow

COLOURS = [f"#{window + 1:02x}80ff" for window in range(24)]
FLAGS = ("--size", "24x9", "--start-channel", "5")
# All windows lit, at three pixels a side. The first universe has room for 169 pixels.
PIXELS = [[y // 3 * 8 + x // 3 + 1, 0x80, 0xFF] for y in range(9) for x in range(24)]
FIRST = [0] * 4 + [value for pixel in PIXELS[:169] for value in pixel]
SECOND = [value for pixel in PIXELS[169:] for value in pixel]


def dissect(folder, packets, port, *fields):
    """Returns the fields of each packet, after checking that tshark finds no fault in any."""
    dump = "".join(f"000000 {packet.hex(' ')}\n" for packet in packets)
    capture = folder / "packets.pcap"
    wrap = [need("text2pcap", "tshark"), "-q", "-u", f"50000,{port}", "-", capture]
    subprocess.run(wrap, input=dump, text=True, check=True)
    command = ["tshark", "-n", "-r", capture, "-T", "fields", "--enable-heuristic", "acn"]
    command += ["-o", "acn.dmx_enable:TRUE", "-e_ws.expert", *(f"-e{field}" for field in fields)]
    rows = [line.split("\t") for line in subprocess.check_output(command, text=True).splitlines()]
    assert [row[0] for row in rows] == [""] * len(packets)
    return [tuple(row[1:]) for row in rows]


def record(relay, site, lamps, query):
    bridge = relay("--output", f"{lamps.url}?{query}", *FLAGS)
    site.send((0, "FF FF FF"), colours=COLOURS)
    wait_for(lambda: any(frame.startswith(bytes(SECOND)) for frame in lamps.frames))
    bridge.stop()
    lamps.close()
    return lamps.packets


def test_wireshark_reads_the_art_net(relay, site, receiver, tmp_path):
    packets = record(relay, site, receiver("artnet"), "universe=258")
    fields = [
        "header.opcode",
        "header.protver",
        "output.universe",
        "output.length",
        "output.sequence",
    ]
    rows = dissect(tmp_path, packets[:4], 6454, *(f"artnet.{field}" for field in fields))
    assert [row[:4] for row in rows] == [
        ("0x5000", "14", "258", "512"),
        ("0x5000", "14", "259", "142"),
    ] * 2
    assert int(rows[2][4]) == int(rows[0][4]) + 1


def test_wireshark_reads_the_sacn_and_its_end(relay, site, receiver, tmp_path):
    packets = record(relay, site, receiver("sacn"), "universe=258&priority=120")
    fields = [
        "source_name",
        "priority",
        "universe",
        "count",
        "start_code2",
        "option_s",
    ]
    rows = dissect(tmp_path, packets, 5568, *(f"acn.dmx.{field}" for field in fields))
    frame = [("Afterglow", "120", "258", "512", "0"), ("Afterglow", "120", "259", "142", "0")]
    assert [row[:5] for row in rows] == frame * (len(rows) // 2)
    assert [row[5] in ("1", "True") for row in rows] == [False] * (len(rows) - 6) + [True] * 6


def test_ola_takes_art_net_and_sacn_and_ends_dark(tmp_path):
    need("olad", "ola iproute2")
    # olad refuses to run as root, so the namespace has an ordinary user, who may set up its network.
    namespace = ["unshare", "--net", "--map-user=1000", "--map-group=1000", "--keep-caps"]
    script = [
        sys.executable,
        "-m",
        "tests.bridge.ola_host",
        tmp_path,
        "FF FF FF",
        " ".join(COLOURS),
    ]
    universes = json.loads(subprocess.check_output([*namespace, *script, *FLAGS], cwd=ROOT))
    assert universes == {
        **{"1": [*FIRST, 0], "2": [*SECOND, 0]},  # Art-Net's lengths are even.
        **{"3": FIRST, "4": SECOND, "300": FIRST, "301": SECOND},
    }
