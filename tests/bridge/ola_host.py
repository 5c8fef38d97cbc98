"""Runs the bridge against OLA's daemon, and prints the universes that OLA recorded.

OLA announces itself, so this runs only in a network namespace of its own, with no way out.
"""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.bridge.fake_site import FakeSite
from tests.bridge.rig import Bridge, wait_for

ADDRESS = "192.0.2.1"
NETWORK = f"""
link set lo up
link add lamps type veth peer name nowhere
address add {ADDRESS}/24 broadcast + dev lamps
link set nowhere up
link set lamps up
route add default dev lamps
"""
# OLA's plug-in, its input port, and the universe to which that is patched.
ARTNET, E131 = 2, 11
PORTS = [(ARTNET, 0, 1), (ARTNET, 1, 2), (E131, 0, 3), (E131, 1, 4), (E131, 2, 300), (E131, 3, 301)]
OUTPUTS = [
    f"artnet://{ADDRESS}?universe=1",
    f"sacn://{ADDRESS}?universe=3",
    "sacn://multicast?universe=300",
]
OTHER_PLUGINS = """
dummy espnet ftdidmx gpio karate kinet milinst opendmx openpixelcontrol osc pathport renard sandnet
shownet spi spidmx stageprofi uartdmx usbdmx usbserial nanoleaf
"""


def run(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout


def start(stack, *command):
    process = stack.enter_context(subprocess.Popen(command, stdout=sys.stderr))
    stack.callback(process.terminate)


def start_ola(stack, folder):
    for plugin in OTHER_PLUGINS.split():
        (folder / f"ola-{plugin}.conf").write_text("enabled = false\n")
    start(stack, "olad", "--config-dir", folder, "--no-http", "--no-register-with-dns-sd")
    wait_for(lambda: "127.0.0.1:9010" in run("ss", "-ltn"))
    wait_for(lambda: all(run("ola_dev_info", "-p", str(plugin)) for plugin in (ARTNET, E131)))
    for plugin, port, universe in PORTS:
        device = run("ola_dev_info", "-p", str(plugin)).split()[1].rstrip(":")
        run("ola_patch", "-d", device, "--input", "-p", str(port), "-u", str(universe))


def read_recording(path):
    """Returns each universe's last values."""
    lines = [line.split() for line in path.read_text().split("\n")[1:-1]] if path.exists() else []
    return {line[0]: json.loads(f"[{line[1]}]") for line in lines if len(line) == 2}


def main(folder, rows, colours, *flags):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "This needs its own network."
    subprocess.run(["ip", "-batch", "-"], input=NETWORK, text=True, check=True)
    recording = Path(folder) / "recording"

    def wait_for_all(condition):
        def read():
            universes = read_recording(recording)
            return (
                len(universes) == len(PORTS)
                and all(map(condition, universes.values()))
                and universes
            )

        return wait_for(read, lambda: read_recording(recording))

    with ExitStack() as stack:
        start_ola(stack, Path(folder))
        start(
            stack, "ola_recorder", "-r", recording, "-u", ",".join(str(each[2]) for each in PORTS)
        )
        site = FakeSite()
        site.send((0, rows), colours=colours.split())
        outputs = [f"--output={url}" for url in OUTPUTS]
        bridge = Bridge(Path(folder), "--server", site.url, "--wall", "yard", *outputs, *flags)
        stack.callback(bridge.stop)
        print(json.dumps(wait_for_all(any)))
        bridge.stop()
        wait_for_all(lambda values: not any(values))


if __name__ == "__main__":
    main(*sys.argv[1:])
