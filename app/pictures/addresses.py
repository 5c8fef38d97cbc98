"""Which network addresses a picture may be fetched from."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Networks = Sequence[IPv4Network | IPv6Network]

GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# `is_global` passes these in some releases of Python, though none is a public web server.
NOT_PUBLIC = [
    ip_network(network)
    for network in (
        "168.63.129.16/32",  # Azure's host services
        "192.0.0.0/24",  # protocol assignments
        "192.88.99.0/24",  # 6to4 relays
        "2001::/23",  # protocol assignments, Teredo among them
        "2002::/16",  # 6to4, which can wrap any IPv4 address
        "3fff::/20",  # documentation
    )
]


def may_reach(text: str, allowed: Networks) -> bool:
    """True for a public address, and for one in the networks that the site's owner allows."""
    address = ip_address(text)
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in NAT64):
        address = ip_address(address.packed[-4:])
    if any(address in network for network in allowed):
        return True
    if address.version == 6 and address not in GLOBAL_UNICAST:
        return False
    special = address.is_multicast or any(address in network for network in NOT_PUBLIC)
    return address.is_global and not special
