"""Which Python a browser loads: for each program of its worker, and for each game."""

import pkgutil
from collections.abc import Collection, Iterator
from importlib.metadata import EntryPoint, entry_points

from msgspec import Struct

import spieltisch
from spieltisch.api.game import AnyGame, Game
from spieltisch.registry import Plugin, Registry
from spieltisch.server.offline.sources import NotPortable, Sources, zipped

OFFLINE = "tables"
PROGRAMS = {OFFLINE: "spieltisch.engine.server", "peers": "spieltisch.engine.peer.program"}
"""By name, the modules that the worker can start. See `spieltisch.engine.worker.start_program`."""


class Bundle(Struct, frozen=True):
    archives: list[str]
    plugins: list[tuple[str, str, str, str]] = []
    """Names, entry points, distributions and their versions."""
    module: str = ""


class Bundles:
    """Making one reads all these sources, so it takes about a second."""

    def __init__(self, registry: Registry, only: Collection[str] = ()) -> None:
        """`only` has the ids of the games, if not all are wanted."""
        self._registry = registry
        self._points = {
            (point.dist.name if point.dist else "", point.name): point
            for point in entry_points(group="spieltisch")
        }
        core = pkgutil.iter_modules(spieltisch.__path__, "spieltisch.")
        plugins = (point.module for point in self._points.values())
        self._sources = Sources([*(module.name for module in core if module.ispkg), *plugins])
        self._extensions: dict[str, bytes] = {}
        self.programs = {
            name: Bundle(self._sources.archives_for([module]), module=module)
            for name, module in PROGRAMS.items()
        }
        self.games: dict[str, Bundle] = {}
        self.left_out: dict[str, str] = {}
        """By plugin, why it cannot run in a browser."""
        self._bots = [plugin for plugin in registry.plugins.values() if plugin.bots and self._runs(plugin)]
        for game in (game for game in registry.games.values() if not only or game.id in only):
            try:
                self.games[game.id] = self._bundle(game)
            except NotPortable as reason:
                self.left_out[registry.plugin_of(game.id).name] = str(reason)
        bundles = (*self.programs.values(), *self.games.values())
        names = sorted({name for bundle in bundles for name in bundle.archives})
        self.archives = {name: zipped(self._read(name)) for name in names}

    @property
    def bots(self) -> set[str]:
        """The names of the plugins' bots that run in a browser."""
        return {name for plugin in self._bots for name in plugin.bots}

    @property
    def online_only(self) -> set[str]:
        """The files that only the other programs load. Those need a network anyway."""
        offline = {name for one in (self.programs[OFFLINE], *self.games.values()) for name in one.archives}
        scripts = {f"{name}.js" for name in self.programs if name != OFFLINE}
        return scripts | {f"{name}.zip" for name in self.archives if name not in offline}

    @property
    def kinds(self) -> set[str]:
        """Of the puzzles that these games play."""
        plugins = {name for bundle in self.games.values() for name, *_ in bundle.plugins}
        return {
            kind for one in self._registry.plugins.values() if one.name in plugins for kind in one.generators
        }

    def _runs(self, plugin: Plugin) -> bool:
        try:
            self._archives(plugin)
        except NotPortable as reason:
            self.left_out[plugin.name] = str(reason)
        return plugin.name not in self.left_out

    def _point(self, plugin: Plugin) -> EntryPoint:
        if point := self._points.get((plugin.distribution, plugin.name)):
            return point
        raise NotPortable("it is not installed as a package")

    def _archives(self, plugin: Plugin) -> list[str]:
        # A generator imports its solvers inside its methods, and a browser needs none of those to deal.
        return self._sources.archives_for([self._point(plugin).module], lazy_too=not plugin.generators)

    def _bundle(self, game: type[AnyGame]) -> Bundle:
        registry, own = self._registry, self._registry.plugin_of(game.id)
        archives = {*self._archives(own), *self._extensions_of(own)}
        others = [
            plugin for plugin in self._bots if any(registry.bots[bot].plays(game) for bot in plugin.bots)
        ]
        if game.wants is not Game.wants:
            others += self._generators(game)
        for plugin in others:
            try:
                archives.update(self._archives(plugin))
            except NotPortable as reason:
                raise NotPortable(f"its puzzles come from {plugin.name}, and {reason}") from None
        plugins = [
            (one.name, self._point(one).value, one.distribution, one.version) for one in (own, *others)
        ]
        return Bundle(sorted(archives), plugins)

    def _generators(self, game: type[AnyGame]) -> list[Plugin]:
        """The plugins that have the kinds which the game wants by default, or under one of its aliases."""
        choices = (self._registry.choose(name)[1] for name in (game.id, *game.aliases))
        kinds = {want.kind for options in choices if (want := game(options, game.seats[0]).wants())}
        if missing := kinds - self._registry.generators.keys():
            raise NotPortable(f"there is no generator for {min(missing)}")
        return [plugin for plugin in self._registry.plugins.values() if kinds & set(plugin.generators)]

    def _extensions_of(self, plugin: Plugin) -> Iterator[str]:
        """A game may have plugins of its own, in the entry-point group `spieltisch.PLUGIN`."""
        group = f"spieltisch.{plugin.name}"
        if points := entry_points(group=group):
            yield from self._sources.archives_for(point.module for point in points)
            lines = (f"[{group}]", *(f"{point.name} = {point.value}" for point in points))
            name = f"{plugin.name.replace('-', '_')}_extensions-0.dist-info"
            self._extensions[name] = "\n".join(lines).encode()
            yield name

    def _read(self, archive: str) -> dict[str, bytes]:
        if archive in self._extensions:
            metadata = f"Name: {archive.partition('-')[0]}\n".encode()
            return {f"{archive}/entry_points.txt": self._extensions[archive], f"{archive}/METADATA": metadata}
        return {name: path.read_bytes() for name, path in self._sources.files(archive).items()}
