"""Builds the UDP packets of DDP, sACN (ANSI E1.31) and Art-Net from a frame's channel values."""

import socket
import struct
import uuid
from collections.abc import Iterator
from itertools import cycle, repeat
from typing import ClassVar, NamedTuple, Protocol

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.layout import CHANNELS_PER_PIXEL, Layout
from hardware_bridge.config.targets import MULTICAST, PROTOCOLS, Target

UNIVERSE_CHANNELS = 512


class Packet(NamedTuple):
    data: bytes
    group: str | None = None
    """The multicast address that it goes to, in place of the output's host."""


class Packer(Protocol):
    def pack(self, channels: bytes) -> list[Packet]:
        """Returns the packets of one frame."""

    def pack_end(self, channels: bytes) -> list[Packet]:
        """Returns the packets that tell a receiver that no more frames will come."""


class DdpPacker:
    MAX_DATA_BYTES = 1440  # A whole number of pixels of any kind.
    # Numbers wrap at 15, so WLED may take an eleventh packet for a late one of the frame before.
    MAX_NUMBERED_PACKETS = 10
    VERSION_1, PUSH, DISPLAY = 0x40, 0x01, 1
    DATA_TYPES: ClassVar = {"rgb": 0x0B, "rgbw": 0x1B, "mono": 0x23}

    def __init__(self, layout: Layout) -> None:
        self._data_type = self.DATA_TYPES[layout.pixel]
        self._offset = layout.start_channel - 1
        self._sequence = cycle(range(1, 16))

    def pack(self, channels: bytes) -> list[Packet]:
        packets, starts = [], range(0, len(channels), self.MAX_DATA_BYTES)
        is_long = len(starts) > self.MAX_NUMBERED_PACKETS
        sequence = repeat(next(self._sequence)) if is_long else self._sequence
        for start in starts:
            data = channels[start : start + self.MAX_DATA_BYTES]
            flags = self.VERSION_1 | (self.PUSH if start + len(data) == len(channels) else 0)
            header = bytes([flags, next(sequence), self._data_type, self.DISPLAY])
            packets.append(
                Packet(header + struct.pack(">IH", self._offset + start, len(data)) + data)
            )
        return packets

    def pack_end(self, channels: bytes) -> list[Packet]:
        return []


class Universes:
    """Spreads a frame over DMX universes, so that no pixel straddles two."""

    def __init__(self, target: Target, layout: Layout, pixel_count: int) -> None:
        width, skipped = CHANNELS_PER_PIXEL[layout.pixel], layout.start_channel - 1
        if skipped + width > UNIVERSE_CHANNELS:
            raise SettingsError(
                f"{target}: a universe has {UNIVERSE_CHANNELS} channels, so the first "
                f"pixel cannot start at channel {layout.start_channel}."
            )
        self._parts: list[tuple[int, bytes, slice]] = []
        start = 0
        while start < pixel_count * width:
            end = start + (UNIVERSE_CHANNELS - skipped) // width * width
            universe = target.universe + len(self._parts)
            self._parts.append((universe, bytes(skipped), slice(start, end)))
            start, skipped = end, 0
        if self._parts[-1][0] not in (allowed := PROTOCOLS[target.protocol].universes):
            raise SettingsError(
                f"{target}: the pixels need {len(self._parts)} universes, "
                f"which would end above {allowed[-1]}. Start at a lower one."
            )

    def split(self, channels: bytes) -> Iterator[tuple[int, bytes]]:
        """Yields each universe's number and its values from channel 1 on."""
        for universe, padding, part in self._parts:
            yield universe, padding + channels[part]


class ArtNetPacker:
    OP_DMX, VERSION = 0x5000, 14
    HEADER = b"Art-Net\0" + OP_DMX.to_bytes(2, "little") + VERSION.to_bytes(2, "big")

    def __init__(self, universes: Universes) -> None:
        self._universes = universes
        self._sequence = cycle(range(1, 256))  # 0 would mean that packets are not numbered.

    def pack(self, channels: bytes) -> list[Packet]:
        sequence, packets = next(self._sequence), []
        for universe, values in self._universes.split(channels):
            data = values + bytes(len(values) % 2)  # The length must be even.
            address = struct.pack("<BxH", sequence, universe)
            packets.append(Packet(self.HEADER + address + struct.pack(">H", len(data)) + data))
        return packets

    def pack_end(self, channels: bytes) -> list[Packet]:
        return []


class SacnPacker:
    PREAMBLE = struct.pack(">HH12s", 0x10, 0, b"ASC-E1.17")
    ROOT_DATA, FRAMING_DATA, SET_PROPERTY, ADDRESS_TYPE = 4, 2, 2, 0xA1
    STREAM_TERMINATED = 0x40

    def __init__(self, universes: Universes, target: Target) -> None:
        self._universes = universes
        self._target = target
        # A receiver tells sources apart by this, and it should outlast a restart.
        self._source_id = uuid.uuid5(uuid.NAMESPACE_URL, f"{socket.gethostname()} {target}").bytes
        self._sequence = cycle(range(256))

    def pack(self, channels: bytes, options: int = 0) -> list[Packet]:
        sequence = next(self._sequence)
        return [
            Packet(self._pack_universe(universe, values, sequence, options), self._group(universe))
            for universe, values in self._universes.split(channels)
        ]

    def pack_end(self, channels: bytes) -> list[Packet]:
        return self.pack(channels, self.STREAM_TERMINATED)

    def _group(self, universe: int) -> str | None:
        is_multicast = self._target.host == MULTICAST
        return f"239.255.{universe >> 8}.{universe & 0xFF}" if is_multicast else None

    def _pack_universe(self, universe: int, values: bytes, sequence: int, options: int) -> bytes:
        slots = b"\0" + values  # Start code 0 marks levels.
        dmp = struct.pack(">BBHHH", self.SET_PROPERTY, self.ADDRESS_TYPE, 0, 1, len(slots)) + slots
        framing = struct.pack(">I64sB", self.FRAMING_DATA, b"Afterglow", self._target.priority)
        framing += struct.pack(">2xBBH", sequence, options, universe) + _layer(dmp)
        root = struct.pack(">I16s", self.ROOT_DATA, self._source_id) + _layer(framing)
        return self.PREAMBLE + _layer(root)


def _layer(content: bytes) -> bytes:
    """Puts ACN's flags and length, which counts itself, before a layer."""
    return struct.pack(">H", 0x7000 | len(content) + 2) + content


def create_packer(target: Target, layout: Layout, pixel_count: int) -> Packer:
    if target.protocol == "ddp":
        return DdpPacker(layout)
    universes = Universes(target, layout, pixel_count)
    return SacnPacker(universes, target) if target.protocol == "sacn" else ArtNetPacker(universes)
