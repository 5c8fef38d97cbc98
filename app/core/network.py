"""The address at which other devices on the network reach this machine."""

import ipaddress
import re

import ifaddr

VIRTUAL_ADAPTER = re.compile(
    r"docker|br-|veth|virbr|vmnet|vbox|lxc|lxd|cni|podman|tailscale|zt|wg|u?tun|tap", re.IGNORECASE
)


def lan_address() -> str | None:
    """Returns the likeliest IPv4 address of the machine's own interfaces, if it has one."""
    found = [
        (bool(VIRTUAL_ADAPTER.match(adapter.nice_name)), ipaddress.IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = [
        (is_virtual, address.is_link_local, not address.is_private, order, str(address))
        for order, (is_virtual, address) in enumerate(found)
        if not address.is_loopback
    ]
    return min(ranked)[-1] if ranked else None


def lan_origin(listening_on: str, port: int | str) -> str | None:
    """Returns the URL for other devices of a server that listens on every interface."""
    address = lan_address() if listening_on in ("0.0.0.0", "::") else None
    return address and f"http://{address}:{port}".removesuffix(":80")
