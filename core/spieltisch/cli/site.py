"""`spieltisch site`."""

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.cli.flags import Config, Db
from spieltisch.cli.pack_terminal import changing, warn
from spieltisch.registry import installed
from spieltisch.texts import counted


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder, or an earlier site.")],
    games: Annotated[
        list[str] | None,
        typer.Option("--game", help="Only this game. Repeat it for more.", show_default="all"),
    ] = None,
    packs: Annotated[
        list[str] | None,
        typer.Option("--pack", help="Add this pack, whose puzzles the server then never deals. Repeatable."),
    ] = None,
    relay: Annotated[str, typer.Option(help="The server through which friends play by a link.")] = "",
    stun: Annotated[
        list[str] | None,
        typer.Option(
            metavar="stun:HOST:PORT", help="A STUN server, by which friends connect directly. Repeatable."
        ),
    ] = None,
    path: Db = None,
    config: Config = None,
) -> None:
    """Write the games as static files, which play in a browser without a server."""
    import trio

    from spieltisch.server.branding.brand import Brand
    from spieltisch.server.configuration import adopt, load
    from spieltisch.server.offline import site
    from spieltisch.server.offline.bundles import Bundles
    from spieltisch.server.offline.files import EngineFiles
    from spieltisch.server.settings import RelayLimits

    adopt(settings := load(config))
    registry, brand = installed(), Brand(settings.site)
    site.check_folder(folder)
    if relay:
        site.socket_origin(relay)
    try:
        relaying = RelayLimits(enabled=bool(relay), stun=tuple(stun or ()))
    except ValueError as error:
        raise SpieltischError(str(error).replace("relay.stun", "--stun")) from None
    bundles = Bundles(registry, [registry.find_game(name)[0].id for name in games or ()])
    for plugin, reason in bundles.left_out.items():
        warn(f"warning: the plugin {plugin!r} is left out: {reason}")
    if not bundles.games:
        raise SpieltischError("no game can run in a browser")
    published = _published(packs, bundles.kinds, path) if packs else {}
    engine = EngineFiles(registry, bundles, published, relay, relaying, brand)
    files = trio.run(site.contents, engine, relay)
    site.write(folder, files)
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"{folder}: {counted(len(bundles.games), 'game')}, {megabytes:.1f} MB")
    if relay:
        print(f"Friends can meet once {relay} has this site's address among its `origins`.")


def _published(names: list[str], kinds: Collection[str], path: str | None) -> dict[str, bytes]:
    """By kind. All packs are checked before the first is given away."""
    from spieltisch.packs.publishing import check_publishable, publish

    lines = defaultdict[str, list[bytes]](list)
    with changing(path) as db:
        packs = [db.packs.get(name) for name in dict.fromkeys(names)]
        for pack in packs:
            check_publishable(pack)
            if pack.kind not in kinds:
                raise SpieltischError(f"no game of the site plays the pack {pack.name!r}, of {pack.kind}")
        for pack in packs:
            lines[pack.kind] += (given := publish(db, pack))
            if dealt := pack.size - len(given):
                warn(f"warning: {pack.name}: left out {counted(dealt, 'puzzle')} that the server has dealt")
    return {kind: b"".join(dict.fromkeys(found)) for kind, found in lines.items()}
