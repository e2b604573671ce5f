"""`spieltisch serve`."""

import signal
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from spieltisch.cli.flags import Config, Db
from spieltisch.registry import installed

if TYPE_CHECKING:
    from spieltisch.server.settings import Settings


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="Where to listen; 0.0.0.0 admits the home network.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="The port; 0 takes a free one.", show_default="8765")
    ] = None,
    config: Config = None,
    db: Db = None,
    dev: Annotated[
        bool, typer.Option("--dev", help="Restart when a plugin changes; play every seat.")
    ] = False,
    bot_pause: Annotated[
        float | None, typer.Option(help="The least seconds that a bot takes for a move.", show_default="0.7")
    ] = None,
    unload_after: Annotated[
        float | None, typer.Option(help="Minutes until a deserted table is unloaded.", show_default="10")
    ] = None,
    expire_after: Annotated[
        float | None, typer.Option(help="Days until a deserted table is deleted.", show_default="30")
    ] = None,
) -> None:
    """Run the game server, with its page for browsers."""
    from spieltisch.server.configuration import load

    settings = load(
        config,
        host=host,
        port=port,
        db=db,
        dev=dev or None,
        bot_pause=bot_pause,
        unload_after=unload_after,
        expire_after=expire_after,
    )
    if settings.dev:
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
