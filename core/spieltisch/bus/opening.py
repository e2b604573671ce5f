"""Chooses the back end."""

from contextlib import AbstractAsyncContextManager, nullcontext

from spieltisch.api.errors import SpieltischError
from spieltisch.bus import Bus
from spieltisch.bus.joined import join
from spieltisch.bus.memory import MemoryBus
from spieltisch.urls import SecretUrl


def open_bus(url: str, installation: str) -> AbstractAsyncContextManager[Bus]:
    """Only the servers of one `installation` hear each other. Without a URL, the server is alone."""
    if not url:
        return nullcontext(MemoryBus())
    try:
        from spieltisch.bus.valkey import ValkeyWire
    except ImportError:
        raise SpieltischError('a bus needs more packages: pip install "spieltisch[scale]"') from None
    return join(ValkeyWire(SecretUrl(url), installation))
