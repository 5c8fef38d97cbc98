"""Sends packets to a receiver that may be off, unreachable or at a new address at any time."""

import math
import socket
import sys
from ipaddress import IPv4Address, ip_address
from threading import Event, Thread
from typing import Any

from hardware_bridge.config.targets import MULTICAST, PROTOCOLS, Target
from hardware_bridge.fault_log import FaultLog
from hardware_bridge.frames.schedule import clock
from hardware_bridge.outputs.packets import Packet

LOOK_UP_EVERY_SECONDS = 30.0
LOOK_UP_RETRY_SECONDS = 2.0
SEND_TIMEOUT_SECONDS = 0.05
# Refusals come late, and not for every packet.
RECOVERED_AFTER_SECONDS = 3.0

Address = tuple[socket.AddressFamily, Any]


class HostFinder:
    """Looks a host up again and again, on a thread, since a look-up can take seconds."""

    def __init__(self, host: str, port: int) -> None:
        self.address: Address | None = None
        """The last one that was found."""
        self.has_failed = False
        self._host, self._port = host, port
        self._stopped = Event()

    def start(self) -> None:
        try:
            # An address needs no look-up, so the first frame need not wait for one.
            self.address = socket.AF_INET, (str(IPv4Address(self._host)), self._port)
        except ValueError:
            Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _run(self) -> None:
        while not self._stopped.is_set():
            try:
                found = socket.getaddrinfo(self._host, self._port, type=socket.SOCK_DGRAM)
            except OSError:
                self.has_failed = True
                self._stopped.wait(LOOK_UP_RETRY_SECONDS)
            else:
                # Controllers that announce an IPv6 address mostly listen on IPv4 alone.
                family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
                self.address = family, address
                self._stopped.wait(LOOK_UP_EVERY_SECONDS)


class UdpSender:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._finder: HostFinder | None = None
        self._socket: socket.socket | None = None
        self._address: Address | None = None
        self._failed_at = -math.inf
        self._faults = FaultLog()
        self._port_faults = FaultLog()

    def send(self, packets: list[Packet]) -> bool:
        """Sends packets, and returns whether they all left this computer."""
        try:
            if not (sender := self._open()):
                return False
            for packet in packets:
                self._send_packet(sender, packet)
        except OSError as error:
            self._report(error.strerror or "the network takes no packets")
            self._close_socket()  # It may be tied to an address that this computer has lost.
            return False
        if clock() - self._failed_at > RECOVERED_AFTER_SECONDS:
            self._faults.resolve(f"Sending to {self._target}.")
        return True

    def close(self) -> None:
        if self._finder:
            self._finder.stop()
        self._close_socket()

    def _send_packet(self, sender: socket.socket, packet: Packet) -> None:
        if packet.group:
            sender.sendto(packet.data, (packet.group, self._target.port))
            return
        try:
            sender.send(packet.data)
        except (ConnectionRefusedError, ConnectionResetError):
            # That was the answer to an earlier packet, and this one has not been sent yet.
            self._report(f"nothing listens on its port {self._target.port}")
            sender.send(packet.data)

    def _open(self) -> socket.socket | None:
        address = self._find_address()
        if address and (self._socket is None or address != self._address):
            self._close_socket()
            family, place = self._address = address
            self._socket = socket.socket(family, socket.SOCK_DGRAM)
            self._socket.settimeout(SEND_TIMEOUT_SECONDS)
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            if place:
                self._bind(self._socket, address)
                self._socket.connect(place)  # Only a connected socket hears of refusals.
        return self._socket

    def _bind(self, sender: socket.socket, address: Address) -> None:
        """Takes the port that the protocol sends from, and shares it with other outputs."""
        facts = PROTOCOLS[self._target.protocol]
        if not facts.is_sent_from_port:
            return
        if self._target.port == facts.port and _is_this_computer(address):
            return  # The socket would be sent its own packets, in place of the receiver.
        sender.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if sys.platform == "darwin":
            sender.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        try:
            sender.bind(("", facts.port))
        except OSError:
            self._port_faults.report(
                "taken",
                f"Another program holds UDP port {facts.port}, so the packets for {self._target} "
                "come from another. If the lamps stay dark, close that program and start again.",
            )

    def _find_address(self) -> Address | None:
        if self._target.host == MULTICAST:
            return socket.AF_INET, None
        if self._finder is None:
            self._finder = HostFinder(self._target.host, self._target.port)
            self._finder.start()
        if self._finder.address is None and self._finder.has_failed:
            self._report(f"no host is named {self._target.host}")
        return self._finder.address

    def _report(self, cause: str) -> None:
        self._failed_at = clock()
        self._faults.report("unreachable", f"Cannot reach {self._target}: {cause}. Trying again.")

    def _close_socket(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None


def _is_this_computer(address: Address) -> bool:
    family, place = address
    with socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        probe.connect(place)  # This only chooses a route, and sends nothing.
        return ip_address(place[0]).is_loopback or bool(probe.getsockname()[0] == place[0])
