"""`spieltisch serve`."""

import logging
import signal
import sys
from importlib.metadata import version
from typing import TYPE_CHECKING, Annotated

import typer

from spieltisch.cli.flags import Config, Db
from spieltisch.registry import installed

if TYPE_CHECKING:
    from spieltisch.server.settings import Settings

log = logging.getLogger(__name__)

SPARE_FILES = 128
"""For the database, the workers, and the connections that are told that the server is full."""


def serve(
    host: Annotated[
        str | None,
        typer.Option(
            help="The address to listen on. 0.0.0.0 lets other devices in.", show_default="127.0.0.1"
        ),
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="The port; 0 takes a free one.", show_default="8765")
    ] = None,
    config: Config = None,
    db: Db = None,
    bus: Annotated[
        str | None,
        typer.Option(metavar="URL", help="For several servers: the valkey:// URL that joins them."),
    ] = None,
    dev: Annotated[
        bool,
        typer.Option(
            "--dev", help="For authors: restart when you save, and let one browser play every seat."
        ),
    ] = False,
    bot_pause: Annotated[
        float | None, typer.Option(help="The least seconds that a bot takes for a move.", show_default="0.7")
    ] = None,
    unload_after: Annotated[
        float | None,
        typer.Option(help="Minutes until a deserted table leaves the memory.", show_default="10"),
    ] = None,
    expire_after: Annotated[
        float | None, typer.Option(help="Days until a deserted table is deleted.", show_default="30")
    ] = None,
) -> None:
    """Run the game server, with its page for browsers."""
    from spieltisch.server.configuration import adopt, load

    settings = load(
        config,
        host=host,
        port=port,
        db=db,
        bus=bus,
        dev=dev or None,
        bot_pause=bot_pause,
        unload_after=unload_after,
        expire_after=expire_after,
    )
    adopt(settings)
    if settings.dev:
        from spieltisch.cli.reloading import run_and_reload

        run_and_reload(run, settings)
    else:
        run(settings)


def run(settings: "Settings") -> None:
    import trio

    from spieltisch.server import app
    from spieltisch.server.collector import collect_when_due
    from spieltisch.server.logs import start_logging
    from spieltisch.watchdog import watchdog

    start_logging(settings.log)
    registry = installed()
    if not registry.web_roots():
        log.warning("no plugin brings a page for browsers; ours is the plugin `clients`")
    files = _allow_files(settings.limits.connections + SPARE_FILES)

    async def until_signalled() -> None:
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(collect_when_due)
                running = await nursery.start(app.serve, settings, registry)
                facts = {"version": version("spieltisch"), "port": running.port, "games": len(registry.games)}
                log.info("started", extra=facts | {"most_connections": files - SPARE_FILES})
                _greet(settings, running.port)
                await anext(signals)
                nursery.start_soon(drain, running, nursery.cancel_scope)
                await anext(signals)
                nursery.cancel_scope.cancel()

    async def drain(running: app.Running, everything: trio.CancelScope) -> None:
        log.info("stopping", extra={"connections": len(running.conversations)})
        with trio.move_on_after(settings.drain_seconds) as patience:
            await running.drain()
        if patience.cancelled_caught:
            log.warning("the connections that are left are cut off")
        everything.cancel()

    with watchdog(registry):
        trio.run(until_signalled)
    log.info("stopped")


def _allow_files(wanted: int) -> int:
    """As many of these as the system lets us open. A process usually starts with a limit of 1,024."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    possible = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < possible:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (possible, hard))
        except (OSError, ValueError):
            return soft
    return possible


def _greet(settings: "Settings", port: int) -> None:
    import segno

    from spieltisch.server.net.addresses import network_urls, own_url

    scheme = "https" if settings.tls.certificate else "http"
    print(f"Spieltisch is ready at {own_url(settings.host, port, scheme)}")
    urls = network_urls(settings.host, port, scheme)
    for url in urls:
        print(f"On your network: {url}")
    if urls:
        segno.make(urls[0], micro=False).terminal(compact="utf" in sys.stdout.encoding.lower(), border=2)
    elif settings.host in ("0.0.0.0", "::"):
        print("This machine has no network address, so other devices cannot join yet.")
    elif settings.host == "127.0.0.1" and not settings.proxies:
        print("To let other devices on your network in, add --host 0.0.0.0")
    print(f"Matches are kept in {settings.database}. Ctrl-C stops the server.", flush=True)
