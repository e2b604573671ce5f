"""`spieltisch serve`."""

import signal
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from spieltisch.cli.flags import Db
from spieltisch.registry import installed

if TYPE_CHECKING:
    from spieltisch.server.settings import Settings


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 admits the home network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes a free one.")] = 8765,
    db: Db = None,
    dev: Annotated[
        bool, typer.Option("--dev", help="Restart when a plugin changes; play every seat.")
    ] = False,
    bot_pause: Annotated[
        float, typer.Option(min=0, help="The least seconds that a bot takes for a move.")
    ] = 0.7,
    unload_after: Annotated[
        float, typer.Option(min=0, help="Minutes until a deserted table is unloaded.")
    ] = 10,
    expire_after: Annotated[float, typer.Option(min=0, help="Days until a deserted table is deleted.")] = 30,
) -> None:
    """Run the game server, with its page for browsers."""
    from spieltisch.server.settings import Settings
    from spieltisch.store.database import database_path

    settings = Settings(
        database_path(db), host, port, dev, bot_pause, unload_after * 60, expire_after * 86_400
    )
    if dev:
        from spieltisch.cli.reloading import run_and_reload

        run_and_reload(run, settings)
    else:
        run(settings)


def run(settings: "Settings") -> None:
    import trio

    from spieltisch.server import app

    async def until_signalled() -> None:
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            async with trio.open_nursery() as nursery:
                running = await nursery.start(app.serve, settings, installed())
                _greet(settings, running.port)
                await anext(signals)
                nursery.cancel_scope.cancel()

    trio.run(until_signalled)


def _greet(settings: "Settings", port: int) -> None:
    import segno

    from spieltisch.server.addresses import network_urls, own_url

    print(f"Spieltisch is ready at {own_url(settings.host, port)}")
    urls = network_urls(settings.host, port)
    for url in urls:
        print(f"On your network: {url}")
    if urls:
        segno.make(urls[0], micro=False).terminal(compact="utf" in sys.stdout.encoding.lower(), border=2)
    elif settings.host in ("0.0.0.0", "::"):
        print("This machine has no network address, so other devices cannot join yet.")
    elif settings.host == "127.0.0.1":
        print("To let other devices on your network in, add --host 0.0.0.0")
    print(f"Matches are kept in {settings.database}. Ctrl-C stops the server.", flush=True)
