"""The addresses under which a server can be reached. They come from the interfaces; nothing is sent."""

import ipaddress

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "tap")


def url(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}/" if ":" in host else f"{scheme}://{host}:{port}/"


def own_url(host: str, port: int, scheme: str = "http") -> str:
    """The address for a browser on this machine."""
    return url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port, scheme)


def network_urls(host: str, port: int, scheme: str = "http") -> list[str]:
    """The addresses for other devices, the likeliest of a home network first."""
    if host not in ("0.0.0.0", "::"):
        return []
    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            address = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if (address.version == 4 or host == "::") and not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                found.append(
                    (adapter.name.startswith(_VIRTUAL), not at_home, not address.is_private, str(address))
                )
    return [url(address, port, scheme) for *_, address in sorted(found)]
