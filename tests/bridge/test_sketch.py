import subprocess
from pathlib import Path

import pytest

from tests.bridge.rig import ROOT, need

SKETCH = ROOT / "hardware_bridge" / "arduino" / "wall"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
UNO_FLASH_BYTES = 32_256


def build_sketch(folder, *definitions):
    """Returns what runs the sketch on bursts of (milliseconds, hex), and gives the pins after each."""
    program = folder / "host"
    source = Path(__file__).with_name("sketch_host.cpp")
    flags = ["-std=c++11", "-Wall", "-Werror", "-I", SKETCH, "-o", program, *definitions]
    subprocess.run([need("c++", "g++"), *flags, source], check=True)

    def run(*bursts):
        lines, ends = [], []
        for at, text in bursts:
            values = list(bytes.fromhex(text)) or [-1]
            lines += [f"{(at + n) % 2**32} {value}\n" for n, value in enumerate(values)]
            ends.append(len(lines) - 1)
        shown = subprocess.check_output(program, input="".join(lines), text=True).split()
        return [shown[end] for end in ends]

    return run


@pytest.fixture(scope="module")
def lamps_after(tmp_path_factory):
    return build_sketch(tmp_path_factory.mktemp("sketch"))


def test_it_starts_dark_and_puts_each_bit_in_its_window(lamps_after):
    assert lamps_after((0, ""), (5, "80 9C 01"), (28, "18 39 18")) == ["000000", "809C01", "183918"]


def test_the_gap_finds_the_boundary_after_half_a_frame(lamps_after):
    shown = lamps_after((100, "FF FF"), (122, "5A 18 18"), (145, "FF"), (166, "08 18 18"))
    assert shown == ["000000", "5A1818", "5A1818", "081818"]


def test_frames_that_an_adapter_ran_together_still_count(lamps_after):
    assert lamps_after((100, "01 02 03 04 05 06")) == ["040506"]


@pytest.mark.parametrize("start", [100, 2**32 - 1, 2**32 - 1000])
def test_it_goes_dark_after_three_silent_seconds_even_as_its_clock_wraps(lamps_after, start):
    bursts = [(0, "FF FF FF"), (3001, ""), (3002, ""), (9000, "18 18 18")]
    shown = lamps_after(*((start + at, text) for at, text in bursts))
    assert shown == ["FFFFFF", "FFFFFF", "000000", "181818"]


def test_inverted_its_pins_are_high_at_the_start_and_after_the_time_out(tmp_path):
    pins_after = build_sketch(tmp_path, "-DINVERT=true")
    assert pins_after((0, ""), (5, "80 9C 01"), (4000, "")) == ["FFFFFF", "7F63FE", "FFFFFF"]


@pytest.mark.slow
def test_it_compiles_and_links_for_an_uno(tmp_path):
    compiler = need("avr-gcc", "gcc-avr avr-libc arduino-core-avr")
    core = ARDUINO / "cores" / "arduino"
    flags = ["-mmcu=atmega328p", "-DF_CPU=16000000L", "-Os", "-ffunction-sections", "-I", core]
    flags += ["-I", ARDUINO / "variants" / "standard"]
    cpp = ["-std=gnu++11", "-fno-exceptions", "-fno-threadsafe-statics"]
    c_files = ["wiring.c", "wiring_digital.c", "wiring_shift.c", "hooks.c"]
    cpp_files = ["main.cpp", "HardwareSerial.cpp", "HardwareSerial0.cpp", "Print.cpp", "abi.cpp"]

    def build(*arguments):
        subprocess.run([compiler, *flags, *arguments], cwd=tmp_path, check=True)

    build("-c", *(core / name for name in c_files))
    build("-c", *cpp, *(core / name for name in cpp_files))
    strict = ["-Wall", "-Wextra", "-Werror", "-include", "Arduino.h", "-x", "c++"]
    build("-c", *cpp, *strict, SKETCH / "wall.ino")
    build("-Wl,--gc-sections", *tmp_path.glob("*.o"), "-o", "wall.elf")
    sizes = subprocess.check_output(["avr-size", tmp_path / "wall.elf"], text=True)
    assert 0 < int(sizes.splitlines()[1].split()[0]) < UNO_FLASH_BYTES
