"""Runs batches on a Dask cluster."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import trio

from spieltisch.api.errors import SpieltischError
from spieltisch.generator import Generator
from spieltisch.packs import jobs
from spieltisch.packs.workers import HUNG_SECONDS, Workers, hung

T = TypeVar("T")

CONNECT_SECONDS = 5
DESERTED_SECONDS = 30.0
"""How long a cluster may be without workers."""

_ROLL_CALL_SECONDS = 1.0
_LOST = "the cluster's scheduler was lost"


class _Cluster(Workers):
    def __init__(self, client: Any) -> None:
        self.width = 1
        self._client = client

    async def run(
        self, generator: Generator[Any], job: Callable[[Generator[Any], Any], T], batch: Any
    ) -> tuple[T, float]:
        from distributed import KilledWorker

        token = trio.lowlevel.current_trio_token()
        finished = trio.Event()

        def wake(_: object) -> None:
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(finished.set)

        # As one opaque call, since Dask searches lists and tuples among arguments for its own tasks.
        call = partial(jobs.run, jobs.GeneratorPath.of(generator), job, batch)
        if self._client.status != "running":
            raise SpieltischError(_LOST)
        try:
            future = self._client.submit(_call, call, pure=False)
        except Exception as error:
            if isinstance(error, OSError) or self._client.status != "running":
                raise SpieltischError(_LOST) from None
            raise
        future.add_done_callback(wake)
        with trio.move_on_after(HUNG_SECONDS):
            await finished.wait()
            try:
                fetch = partial(future.result, timeout=HUNG_SECONDS)
                result, seconds = await trio.to_thread.run_sync(fetch, abandon_on_cancel=True)
                return result, seconds
            except KilledWorker:
                raise SpieltischError(f"several workers died on the same {generator.kind} puzzles") from None
            except Exception:
                # A batch that did not fail itself could not be fetched. The client may not know why yet.
                if future.status != "error" or self._client.status != "running":
                    raise SpieltischError(_LOST) from None
                raise
        raise hung(generator)

    async def watch(self) -> None:
        """Follow the workers as they come and go."""
        manned = trio.current_time()
        while trio.current_time() - manned < DESERTED_SECONDS:
            threads = {}
            # A scheduler that is going down fails in many ways, and the batches report that.
            with trio.move_on_after(CONNECT_SECONDS), suppress(Exception):
                threads = await trio.to_thread.run_sync(self._client.nthreads, abandon_on_cancel=True)
            if threads:
                self.width, manned = len(threads), trio.current_time()
            await trio.sleep(_ROLL_CALL_SECONDS)
        raise SpieltischError(
            f"the cluster has had no worker for {DESERTED_SECONDS:g} seconds (`dask worker URL` starts one)"
        )


def _call(call: Callable[[], T]) -> T:
    jobs.prepare()
    return call()


def _security(from_settings: Callable[[], Any], url: str) -> Any:
    """Dask's own settings for TLS. Its client would answer wrong ones with tracebacks, and only slowly."""
    try:
        security = from_settings()
        has_key = security.get_connection_args("client")["ssl_context"] is not None
    except (OSError, ValueError) as error:
        raise SpieltischError(f"cannot load the key that distributed.comm.tls names: {error}") from None
    if url.startswith("tls://") and not has_key:
        raise SpieltischError(f"{url} needs a key: set distributed.comm.tls as docs/packs.md shows")
    if url.startswith("tcp://") and security.require_encryption:
        raise SpieltischError("Dask's settings require encryption, so write tls:// in place of tcp://")
    return security


@asynccontextmanager
async def cluster_workers(url: str) -> AsyncIterator[Workers]:
    """The workers of the scheduler at `url`, which need Spieltisch and the generator's plugin installed."""
    try:
        from distributed import Client, Security
    except ImportError:
        raise SpieltischError("--scheduler needs Dask: pip install 'spieltisch[cluster]'") from None
    # What goes wrong reaches the user as one line from us, and Dask would add its tracebacks.
    for name in list(logging.root.manager.loggerDict):
        if name.partition(".")[0] == "distributed":
            logging.getLogger(name).setLevel(logging.CRITICAL)
    security = _security(Security, url)
    try:
        connect = partial(Client, url, security=security, timeout=CONNECT_SECONDS, set_as_default=False)
        # Dask's own limit does not cover a port that accepts and then says nothing.
        with trio.fail_after(1.5 * CONNECT_SECONDS):
            client: Any = await trio.to_thread.run_sync(connect, abandon_on_cancel=True)
    except (OSError, ValueError, trio.TooSlowError) as error:
        cause = str(error) or "it does not answer"
        if url.startswith("tls://"):
            cause += "; check the address, and that both machines have the same key"
        raise SpieltischError(f"cannot reach a Dask scheduler at {url}: {cause}") from None
    try:
        async with trio.open_nursery() as nursery:
            cluster = _Cluster(client)
            nursery.start_soon(cluster.watch)
            yield cluster
            nursery.cancel_scope.cancel()
    finally:
        with suppress(OSError):
            client.close(timeout=CONNECT_SECONDS)
