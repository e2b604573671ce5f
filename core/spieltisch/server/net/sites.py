"""Keeps the pages of other sites away from the server, which they could reach through a visitor's browser.

Such a page either names its own site in `Origin`, or points its own name at the server's address (DNS
rebinding) and so gives itself away in `Host`.
"""

import ipaddress
import socket

import trio

from spieltisch.server.net.http import HttpRequest, split_authority
from spieltisch.server.net.tls import Certificate
from spieltisch.server.net.visitors import Address, Proxies
from spieltisch.server.settings import Settings

HOME_DOMAINS = ("local", "localdomain", "lan", "home", "home.arpa", "internal", "fritz.box", "speedport.ip")
"""What mDNS and home routers put behind a machine's name. No stranger can have a name in them."""

_DEFAULT_PORTS = {"http": 80, "https": 443}
_FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


class Sites:
    def __init__(self, settings: Settings, certificate: Certificate | None) -> None:
        self._proxies = Proxies(settings.proxies)
        self._certificate = certificate
        self._origins = {origin.lower().removesuffix("/") for origin in settings.origins}
        machine = socket.gethostname()
        short = machine.partition(".")[0]
        names = ["localhost", settings.host, *settings.hosts, machine, short]
        names += [f"{short}.{domain}" for domain in HOME_DOMAINS]
        self._names = {name.lower().removesuffix(".") for name in names}
        self._full_name: str | None = None
        self._looking_up = trio.Lock()

    async def serves_host(self, request: HttpRequest, peer: Address) -> bool:
        host = request.host
        # Only HTTP/1.0 may name none, and no browser speaks that.
        if not host or host.endswith(".localhost") or _is_address(host):
            return True
        names = self._names.union(self._certificate.names) if self._certificate else self._names
        if host in names or f"*.{host.partition('.')[2]}" in names:
            return True
        if peer in self._proxies and self._is_passed_on(request, peer):
            return True
        return host == await self._find_full_name()

    async def _find_full_name(self) -> str:
        """Not at the start, since a name server can take many seconds."""
        async with self._looking_up:
            if self._full_name is None:
                self._full_name = await trio.to_thread.run_sync(socket.getfqdn, abandon_on_cancel=True)
        return self._full_name.lower()

    def _is_passed_on(self, request: HttpRequest, peer: Address) -> bool:
        """A browser on the proxy's machine has the proxy's address, but it asks for the server's own port."""
        if any(name in request.headers for name in _FORWARDING):
            return True
        asked = request.port or _DEFAULT_PORTS["https" if request.encrypted else "http"]
        return asked != request.own_port and (peer.is_loopback or peer in self._proxies)

    def admits_origin(self, request: HttpRequest, peer: Address) -> bool:
        return request.headers.get("origin", "").lower() in self._origins or self._is_own(request, peer)

    def is_same_origin(self, request: HttpRequest, peer: Address) -> bool:
        """On HTTPS and on localhost the browser says so itself, whatever a proxy has made of `Host`."""
        if relation := request.headers.get("sec-fetch-site"):
            return relation == "same-origin"
        return self._is_own(request, peer)

    def _is_own(self, request: HttpRequest, peer: Address) -> bool:
        if "origin" not in request.headers:
            return True
        scheme, _, authority = request.headers["origin"].lower().partition("://")
        host, port = split_authority(authority) or ("", None)
        if scheme not in _DEFAULT_PORTS or not host or host != request.host:
            return False
        port = port or _DEFAULT_PORTS[scheme]
        if request.port or not self._is_passed_on(request, peer):
            secure = request.encrypted or scheme == "https"
            return port == (request.port or _DEFAULT_PORTS["https" if secure else "http"])
        # nginx's `Host $host` drops the port. The proxy or the browser may still tell it apart.
        told = request.headers.get("x-forwarded-port", str(port)).partition(",")[0]
        same = request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
        return port == _DEFAULT_PORTS[scheme] or (same and told == str(port))


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
