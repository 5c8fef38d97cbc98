"""The rule alone: nothing here opens a connection."""

from ipaddress import ip_network

import pytest

from app.pictures.addresses import may_reach

PRIVATE_V4 = ["0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.1", "169.254.7.7", "172.16.0.1"]
PRIVATE_V4 += ["192.0.0.99", "192.168.1.1", "198.18.0.1", "224.0.0.1", "255.255.255.255"]
PRIVATE_V6 = ["::", "::1", "fc00::1", "fe80::1%1", "fec0::1", "ff0e::1", "2001:db8::1"]
WRAPPED = ["::ffff:10.1.2.3", "::10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::", "2001::1"]


@pytest.mark.parametrize("address", PRIVATE_V4 + PRIVATE_V6 + WRAPPED)
def test_what_is_not_public_is_out_of_reach(address):
    assert not may_reach(address, [])


@pytest.mark.parametrize("address", ["93.1.2.3", "2a00::1", "::ffff:93.1.2.3", "64:ff9b::93.1.2.3"])
def test_public_addresses_are_in_reach(address):
    assert may_reach(address, [])


def test_an_allowed_network_opens_that_network_alone():
    allowed = [ip_network("10.1.0.0/16"), ip_network("fc00::/64")]
    assert all(may_reach(address, allowed) for address in ("10.1.2.3", "fc00::1", "93.1.2.3"))
    assert not any(may_reach(address, allowed) for address in ("10.2.0.1", "fc01::1"))
