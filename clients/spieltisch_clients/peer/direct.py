"""Streams between peers who can reach each other."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

import trio

from spieltisch.api.errors import SpieltischError
from spieltisch_clients.peer.line import Lost


class Address(NamedTuple):
    host: str | None
    port: int

    @classmethod
    def read(cls, typed: str) -> "Address":
        try:
            parts = urlsplit("//" + (f":{typed}" if typed.isdecimal() else typed.rpartition("://")[2]))
            if parts.port is None:
                raise ValueError
        except ValueError:
            raise SpieltischError(f"{typed!r} is no address such as 192.168.1.20:4000, nor a port") from None
        return cls(parts.hostname, parts.port)

    def __str__(self) -> str:
        host = self.host or ""
        return f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"


async def listen(address: Address) -> list[trio.SocketListener]:
    """Without a host, on every interface."""
    # Each family would get a free port of its own.
    host = address.host or (None if address.port else "0.0.0.0")
    try:
        return await trio.open_tcp_listeners(address.port, host=host)
    except OSError as error:
        raise SpieltischError(f"cannot listen on {address}: {cause_of(error)}") from None


@asynccontextmanager
async def dial(address: Address) -> AsyncIterator[trio.abc.Stream]:
    try:
        stream = await trio.open_tcp_stream(address.host or "localhost", address.port)
    except OSError as error:
        raise Lost(f"cannot reach {address}: {cause_of(error)}") from None
    async with stream:
        yield stream


def cause_of(error: BaseException) -> str:
    while isinstance(inner := error.__cause__ or error, BaseExceptionGroup) or inner is not error:
        error = inner.exceptions[0] if isinstance(inner, BaseExceptionGroup) else inner
    number = getattr(error, "errno", None)
    return os.strerror(number) if number and number > 0 else str(getattr(error, "strerror", None) or error)
