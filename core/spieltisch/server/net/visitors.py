"""Who is at the other end of a connection, and how many connections they hold."""

import ipaddress
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address

Address = IPv4Address | IPv6Address


def parse_address(text: str) -> Address:
    """Some proxies add a port. A listener on `::` sees IPv4 as `::ffff:a.b.c.d`."""
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    address = ipaddress.ip_address(text.partition("%")[0])
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def counted_as(address: Address) -> str:
    """What the limits go by. One household has a whole /64 of IPv6 addresses to choose from."""
    return str(address if address.version == 4 else ipaddress.ip_network((address, 64), strict=False))


class Proxies:
    def __init__(self, networks: Iterable[str]) -> None:
        self._networks = [ipaddress.ip_network(network) for network in networks]

    def __contains__(self, address: Address) -> bool:
        return any(address in network for network in self._networks)

    def client(self, peer: Address, forwarded_for: str) -> Address:
        """Each proxy appends whom it heard from. All before the last stranger is that stranger's word."""
        for hop in reversed(forwarded_for.split(",")):
            if peer not in self:
                break
            try:
                peer = parse_address(hop)
            except ValueError:
                break
        return peer
