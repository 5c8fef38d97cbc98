"""USB identities and partial writes, which a pseudo-terminal cannot produce by itself."""

import os

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from hardware_bridge.frames.schedule import clock
from hardware_bridge.outputs import ports
from hardware_bridge.outputs.ports import PortFinder, describe_ports
from hardware_bridge.outputs.serial_output import SerialOutput
from tests.bridge.rig import Board, wait_for


def usb(device, serial_number=None, vid=0x1A86):
    port = ListPortInfo(device, skip_link_detection=True)
    port.vid, port.pid, port.serial_number, port.description = vid, 0x7523, serial_number, "Uno"
    return port


@pytest.fixture
def attached(board):
    return [usb(board.path, "A1")]


@pytest.fixture
def output(board, attached):
    output = SerialOutput(PortFinder(board.path, lambda: attached), bytes, reset_wait=0)
    wait_for(lambda: output.show((1, 1, 1)))
    board.wait_for("01 01 01")
    yield output
    output.close()


def test_a_board_that_comes_back_under_another_name_is_found(output, board, attached, tmp_path):
    board.unplug()
    renamed = Board(tmp_path / "renamed").plug_in()
    attached[:] = [usb(str(tmp_path / "printer"), "B2"), usb(renamed.path, "A1")]
    wait_for(lambda: output.show((2, 2, 2)))
    renamed.wait_for("02 02 02")
    renamed.unplug()


def test_another_adapter_of_the_same_make_is_not_taken_for_the_board():
    attached = [usb("COM3"), usb("COM4"), usb("COM5", vid=0x2341)]
    finder = PortFinder("com3", lambda: attached)
    finder.identify("com3")
    del attached[0]
    assert finder.find() == "com3"
    attached.append(usb("COM7"))
    assert finder.find() == "COM7"


def test_a_frame_that_the_driver_cut_short_is_finished_before_the_next(output, board, monkeypatch):
    write = os.write
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", lambda line, data: write(line, data[:1]))
        assert not output.show((2, 3, 4))
    wait_for(lambda: output.show((5, 6, 7)))
    board.wait_for("05 06 07")
    assert board.frames == ["01 01 01", "02 03 04", "05 06 07"]


def test_no_frame_is_queued_behind_one_that_has_not_left(output, board, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(serial.Serial, "out_waiting", 3)
        assert not output.show((2, 2, 2))
    assert output.show((3, 3, 3))
    assert board.wait_for("03 03 03") == 1


def test_the_line_rests_for_twenty_milliseconds_after_a_frame_has_left(output):
    before = clock()
    output.show((2, 2, 2))
    assert output.ready_at >= before + 0.020 + 30 / 9600


def test_a_port_that_another_bridge_holds_is_left_alone(output, board, caplog):
    second = SerialOutput(PortFinder(board.path), bytes, reset_wait=0)
    assert [second.show((9, 9, 9)) for _ in range(3)] == [False] * 3
    assert caplog.text.count("another program is using it") == 1


def test_ports_are_listed_with_their_usb_identity():
    assert describe_ports(lambda: [usb("COM3")]) == "COM3  Uno  (USB 1A86:7523)"
    assert "No serial ports" in describe_ports(list)


@pytest.mark.parametrize("failures", [1, 99])
def test_a_device_that_is_unplugged_while_ports_are_listed_ends_nothing(monkeypatch, failures):
    vendor_ids = iter([None] * failures + ["1a86"])
    # As pyserial does, with the None that it gets for a file that has gone.
    monkeypatch.setattr(ports, "comports", lambda: [usb("COM3", vid=int(next(vendor_ids), 16))])
    assert ("COM3" in describe_ports()) == (failures == 1)


def test_names_that_linux_keeps_for_absent_ports_are_not_listed(monkeypatch, tmp_path):
    for number in range(32):
        (tmp_path / f"ttyS{number}").mkdir()
        (tmp_path / f"ttyS{number}" / "type").write_text("4\n" if number == 4 else "0\n")
    names = [*(f"/dev/ttyS{number}" for number in range(32)), "/dev/ttyACM0"]
    monkeypatch.setattr(ports, "LINUX_TTYS", tmp_path)
    monkeypatch.setattr(ports, "comports", lambda: [usb(name, vid=None) for name in names])
    assert [port.device for port in ports.present_ports()] == ["/dev/ttyS4", "/dev/ttyACM0"]
