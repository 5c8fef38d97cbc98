"""The bridge as a process, between a stream and controllers on loopback."""

import socket
import threading

import pytest

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.settings import Settings
from hardware_bridge.config.targets import PROTOCOLS, parse_targets
from hardware_bridge.outputs.creating import create_outputs
from hardware_bridge.outputs.packets import Packet
from hardware_bridge.outputs.udp import UdpSender
from tests.bridge.rig import wait_for

COLOURS = [f"#{window + 1:02x}80ff" for window in range(24)]
AMBER, DARK = bytes.fromhex("ffb84d"), bytes(72)
FIRST_LIT = AMBER + bytes(69)


def test_every_output_shows_the_colours_beside_the_port_and_ends_dark(relay, site, board, receiver):
    lamps = [receiver(protocol) for protocol in ("ddp", "sacn", "artnet")]
    pack = receiver("artnet")
    outputs = [*(each.url for each in lamps), f"{pack.url}?pixel=mono&start_channel=3"]
    bridge = relay("--fade", "2", *(f"--output={url}" for url in outputs))
    site.send((0, "80 00 01"), colours=COLOURS)
    board.wait_for("80 00 01")
    for each in lamps:
        each.wait_for(bytes.fromhex("0180ff") + bytes(66) + bytes.fromhex("1880ff"))
    pack.wait_for(bytes([0, 0, 255, *[0] * 22, 255]))
    assert bridge.stop() == 0
    wait_for(lambda: all(not any(each.frames[-1]) for each in (*lamps, pack)))


def test_a_large_matrix_gets_whole_frames_again_and_again(relay, site, receiver):
    matrix = receiver("ddp")
    relay("--output", matrix.url, "--size", "64x32", "--serpentine")
    site.send((0, "80 00 00"))  # With no colours, as release 1.0 sends it.
    row = AMBER * 8 + bytes(3 * 56)
    backwards = bytes(3 * 56) + AMBER * 8
    frame = (bytes(3 * 64 * 4) + (row + backwards) * 4).ljust(3 * 64 * 32, b"\0")
    wait_for(lambda: matrix.frames.count(frame) >= 5)


def test_a_lost_server_fades_the_lamps_out_and_they_are_kept_dark(relay, site, receiver):
    lamps = receiver("ddp")
    relay("--output", lamps.url, "--fade", "1")
    site.send((0, "80 00 00"))
    lit = lamps.wait_for(FIRST_LIT)
    site.hang_up()
    wait_for(lambda: lamps.frames[-4:] == [DARK] * 4)
    reds = [frame[0] for frame in lamps.frames[lit:]]
    assert reds == sorted(reds, reverse=True)
    assert len(set(reds)) > 3


def test_each_output_fails_and_recovers_alone(relay, site, board, receiver):
    steady, absent = receiver("sacn"), receiver("ddp")
    absent.close()
    board.unplug()
    bridge = relay("--output", steady.url, "--output", absent.url)
    site.send((0, "80 00 00"))
    steady.wait_for(FIRST_LIT)
    bridge.wait_for_log("nothing listens")
    receiver("ddp", absent.port).wait_for(FIRST_LIT)
    board.plug_in().wait_for("80 00 00")
    assert len(bridge.logged("Cannot reach")) == 1


def test_the_test_pattern_goes_through_the_mapping(start, receiver):
    lamps = receiver("artnet")
    start("--test-pattern", "--output", lamps.url, "--flip", "horizontal", "--order", "grb")
    lamps.wait_for(bytes(3 * 7) + bytes([0, 255, 0]) + bytes(3 * 16))


def test_the_first_frame_to_an_address_waits_for_no_look_up(receiver, monkeypatch):
    lamps = receiver("ddp")
    monkeypatch.setattr(threading.Thread, "start", lambda _: None)
    sender = UdpSender(*parse_targets(lamps.url))
    assert sender.send([Packet(b"first")])
    sender.close()
    assert wait_for(lambda: lamps.packets) == [b"first"]


def test_invert_with_no_port_says_that_it_does_nothing(caplog):
    settings = Settings(output=parse_targets("artnet://127.0.0.1"), invert=True)
    create_outputs(settings, has_terminal=False)
    assert "--invert is for --port" in caplog.text


def test_a_name_that_is_slow_and_then_unknown_holds_nothing_up(receiver, monkeypatch, caplog):
    lamps, answered, look_up = receiver("ddp"), threading.Event(), socket.getaddrinfo
    answers = [None, "127.0.0.1"]

    def look_up_slowly(_, port, **options):
        answered.wait()
        if host := answers.pop(0):
            return look_up(host, port, **options)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", look_up_slowly)
    sender = UdpSender(*parse_targets(f"ddp://wled.test:{lamps.port}"))
    assert not sender.send([Packet(b"early")])
    answered.set()
    wait_for(lambda: sender.send([Packet(b"late")]))
    sender.close()
    assert wait_for(lambda: lamps.packets) == [b"late"]
    assert caplog.text.count("no host is named wled.test") == 1


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("sacn://127.0.0.1?start_channel=511", "cannot start at channel 511"),
        ("artnet://127.0.0.1?universe=32767&size=16x16", "need 2 universes"),
        ("ddp://127.0.0.1?order=grbw", "Add --pixel rgbw"),
    ],
)
def test_channels_that_cannot_be_sent_are_refused_at_the_start(url, message):
    with pytest.raises(SettingsError, match=message):
        create_outputs(Settings(output=parse_targets(url)), has_terminal=False)


@pytest.fixture
def art_net_port(monkeypatch):
    """Gives Art-Net a free port in place of 6454, which a test beside this one may hold."""
    assert PROTOCOLS["artnet"].port == 6454
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    monkeypatch.setitem(PROTOCOLS, "artnet", PROTOCOLS["artnet"]._replace(port=port))
    return port


def send_to_each(*receivers):
    senders = [UdpSender(*parse_targets(each.url)) for each in receivers]
    assert all(sender.send([Packet(b"frame")]) for sender in senders)
    wait_for(lambda: all(each.packets for each in receivers))
    for sender in senders:
        sender.close()


def test_every_art_net_output_sends_from_art_nets_own_port(receiver, art_net_port):
    nodes = receiver("artnet"), receiver("artnet")
    send_to_each(*nodes)
    assert [node.source_ports for node in nodes] == [{art_net_port}] * 2


def test_a_receiver_on_this_computer_keeps_art_nets_port(receiver, art_net_port, caplog):
    here, other = receiver("artnet", art_net_port), receiver("artnet")
    send_to_each(here, other)
    assert caplog.text.count(f"Another program holds UDP port {art_net_port}") == 1
