"""The bridge as a maker runs it: a process between a stream and a serial port."""

import signal
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest
import serial

from tests.bridge.rig import ROOT, wait_for


def test_frames_go_out_as_three_raw_bytes_at_9600_8n1(relay, site, board):
    # Among them are a newline, a return, XON and XOFF, which a terminal would tamper with.
    frames = ["18 18 18", "5A 18 18", "0A 0D 11", "13 00 FF"]
    relay("--key", "sesame")
    for frame in frames:
        site.send((0, frame))
        board.wait_for(frame)
    assert board.changes()[-4:] == frames
    _, _, control, _, _, speed, _ = termios.tcgetattr(board.line)
    assert speed == termios.B9600
    assert control & (termios.CSIZE | termios.PARENB | termios.CSTOPB) == termios.CS8
    [(path, headers)] = site.requests
    assert path == "/api/v1/walls/yard/events?client=bridge"
    assert headers["Authorization"] == "Bearer sesame"


def test_an_inverted_line_is_dark_as_all_ones_and_runs_at_the_given_speed(relay, site, board):
    bridge = relay("--invert", "--baud", "115200")
    board.wait_for("FF FF FF")
    site.send((0, "5A 18 00"))
    lit = board.wait_for("A5 E7 FF")
    assert termios.tcgetattr(board.line)[5] == termios.B115200
    bridge.stop()
    board.wait_for("FF FF FF", since=lit)
    assert board.changes() == ["FF FF FF", "A5 E7 FF", "FF FF FF"]


def test_hex_format_is_six_digits_and_a_newline(relay, site, board):
    relay("--format", "hex")
    site.send((0, "5A 0C 18"))
    wait_for(lambda: board.data.endswith(b"5A0C18\n"))
    assert set(bytes(board.data).split()) <= {b"000000", b"5A0C18"}


def test_a_frame_waits_for_its_time_and_is_then_repeated(relay, site, board):
    relay()
    board.wait_for("00 00 00")
    sent = time.time()
    site.send((0, "01 00 00"), (300, "02 00 00"))
    first = board.wait_for("02 00 00")
    assert board.times[first * 3] >= sent + 0.299
    board.wait_for("02 00 00", since=first + 1)


def test_frames_too_close_together_are_thinned_not_queued(relay, site, board):
    relay()
    board.wait_for("00 00 00")
    site.send(*((step * 2, f"01 00 {step:02X}") for step in range(201)))
    board.wait_for("01 00 C8")
    assert len(board.changes(since=1)) <= 400 / 20 + 2


def test_the_first_frame_waits_two_seconds_for_the_board_to_reset(start, site, board):
    started = time.time()
    start("--server", site.url, "--wall", "yard", "--port", board.path)
    site.send((0, "01 00 00"), (100, "02 00 00"))
    board.wait_for("02 00 00")
    assert board.times[0] >= started + 2
    assert board.changes() == ["02 00 00"]


def start_with_hang_up(relay, handler):
    """A child inherits an ignored SIGHUP, and the tests themselves may run under nohup."""
    usual = signal.signal(signal.SIGHUP, handler)
    try:
        return relay()
    finally:
        signal.signal(signal.SIGHUP, usual)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_darkens_the_wall(relay, site, board, number):
    bridge = start_with_hang_up(relay, signal.SIG_DFL)
    site.send((0, "FF FF FF"))
    lit = board.wait_for("FF FF FF")
    bridge.process.send_signal(number)
    assert bridge.process.wait(20) == 0
    board.wait_for("00 00 00", since=lit)
    assert board.data.endswith(bytes(3))
    assert len(board.data) % 3 == 0


def test_a_bridge_under_nohup_outlives_its_terminal(relay, site, board):
    bridge = start_with_hang_up(relay, signal.SIG_IGN)
    site.send((0, "01 00 00"))
    board.wait_for("01 00 00")
    bridge.process.send_signal(signal.SIGHUP)
    site.send((300, "02 00 00"))
    board.wait_for("02 00 00")


def test_an_inverted_board_is_darkened_even_by_a_stop_during_its_reset(relay, board):
    bridge = relay("--invert", "--reset-wait", "2")
    bridge.wait_for_log("Opened port")
    assert bridge.stop() == 0
    board.wait_for("FF FF FF")


def test_the_test_pattern_needs_no_server_and_reads_its_port_from_the_file(start, board, tmp_path):
    config = f"[simonblinks]\nserial = {board.path}\nreset_wait = 0.1\nvolume = 80%\n"
    (tmp_path / "simonblinks.cfg").write_text(config)
    start("--test-pattern")
    board.wait_for("20 00 00")
    assert board.changes(board.wait_for("80 00 00"))[:3] == ["80 00 00", "40 00 00", "20 00 00"]


def test_the_terminal_needs_no_port(start, site):
    bridge = start("--server", site.url, "--wall", "yard", "--terminal")
    site.send((0, "5A 9C 18"))
    wait_for(lambda: ". # . # # . # .\n# . . # # # . .\n. . . # # . . .\n" in bridge.output)


def test_the_terminal_draws_the_pixels_as_they_are_sent(start, site):
    bridge = start(
        "--server", site.url, "--wall", "yard", "--terminal", "--size", "10x4", "--serpentine"
    )
    site.send((0, "C0 C0 01"))
    lines = [
        ". # # . . . . . . .",
        ". . . . . . . # # .",
        ". . . . . . . . # .",
        ". . . . . . . . . .",
    ]
    wait_for(lambda: "\n".join(lines) in bridge.output, lambda: bridge.output)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--wall", "yard"], "Give --port"),
        (["--terminal"], "Give --wall"),
        (["--wall", "yard", "--mats"], "Give --key"),
        (["--test-pattern", "--port", "ddp://127.0.0.1"], "as --output"),
        (["--test-pattern", "--port", "localhost:4048"], "as --output"),
        (["--test-pattern", "--terminal", "--size", "4x10"], "It would fit with --rotate 90"),
    ],
)
def test_a_missing_or_wrong_setting_is_named(start, flags, words):
    bridge = start(*flags)
    assert bridge.process.wait(20) == 2
    assert bridge.logged(words)


def test_it_runs_with_pyserial_alone(tmp_path):
    (tmp_path / "serial").symlink_to(Path(serial.__file__).parent)
    (tmp_path / "hardware_bridge").symlink_to(ROOT / "hardware_bridge")
    command = [sys.executable, "-S", "-E", "-m", "hardware_bridge", "--list-ports"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout
    command[-1] = "--set-up-mats"
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install --no-deps pysdl2 pysdl2-dll urllib3" in done.stderr
