"""A controller on loopback, which records packets and reads frames from them."""

import select
import socket
import threading
import time

from tests.bridge.rig import wait_for

DMX_HEADER_BYTES = {"sacn": 126, "artnet": 18}


class Receiver:
    def __init__(self, protocol, port=0):
        self.protocol = protocol
        self.packets = []
        self.times = []
        self.source_ports = set()
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", port))
        self.port = self._socket.getsockname()[1]
        self.url = f"{protocol}://127.0.0.1:{self.port}"
        self._reading = True
        self._reader = threading.Thread(target=self._record, daemon=True)
        self._reader.start()

    def close(self):
        self._reading = False
        self._reader.join()
        self._socket.close()

    def _record(self):
        while self._reading:
            if select.select([self._socket], [], [], 0.02)[0]:
                packet, (_, port) = self._socket.recvfrom(2048)
                self.source_ports.add(port)
                self.times.append(time.time())
                self.packets.append(packet)

    @property
    def frames(self):
        """The channel values of each DDP frame, or of each DMX packet."""
        if self.protocol == "ddp":
            return [frame for _, frame in ddp_frames(list(self.packets))]
        return [packet[DMX_HEADER_BYTES[self.protocol] :] for packet in list(self.packets)]

    def wait_for(self, frame, since=0):
        """Waits for a frame, and returns its number."""
        wait_for(lambda: frame in self.frames[since:], lambda: self.frames[-1:])
        return self.frames.index(frame, since)


def ddp_frames(packets):
    """Yields each frame with the number of its last packet, under the rules that WLED reads by.

    WLED takes whole pixels from each packet, shows them at a push, and can be set to drop a packet
    that is numbered up to four before the last push.
    """
    pixels, last_push = bytearray(), None
    for number, packet in enumerate(packets):
        flags, sequence, data_type, destination = packet[:4]
        offset, length, data = (
            int.from_bytes(packet[4:8]),
            int.from_bytes(packet[8:10]),
            packet[10:],
        )
        width = {0x0B: 3, 0x1B: 4}[data_type]
        assert (flags & ~1, destination) == (0x40, 1)
        assert length == len(data) <= 1440
        assert offset % width == length % width == 0
        assert 1 <= sequence <= 15
        assert last_push is None or not 1 <= (last_push - sequence) % 15 <= 4
        pixels = pixels.ljust(offset, b"\0")
        pixels[offset : offset + length] = data
        if flags & 1:
            last_push = sequence
            yield number, bytes(pixels)
