"""Finds the Python that a module needs in a browser, by reading its imports, and packs it."""

import ast
import io
import sys
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec, resolve_name
from pathlib import Path

from spieltisch.api.errors import SpieltischError

IN_RUNTIME = frozenset({"msgspec", "msgpack", "pyodide", "js"})
ONLY_DATA = {"xkcdpass/static": "eff-short"}
"""By folder, the one file of it that is used. These word lists have 9 MB."""
NOT_SENT = frozenset({"__pycache__", "compiled"})
"""Folders. The second holds a bot's code for numba, with its data."""
NOT_IN_PYODIDE = frozenset(
    {
        *("curses", "dbm", "ensurepip", "grp", "idlelib", "msvcrt", "pwd", "readline", "resource"),
        *("syslog", "tkinter", "turtle", "venv", "winreg", "winsound"),
    }
)


class NotPortable(SpieltischError):
    """A module cannot run in a browser. The message says why."""


class Sources:
    """An archive holds a top-level package, or one of the `separate` modules, which its parent's then lacks.

    Nothing is imported here but packages that are imported already.
    """

    def __init__(self, separate: Collection[str]) -> None:
        self._separate = frozenset(separate)
        self._imports = cache(_imports)
        self.files = cache(self._files)

    def archives_for(self, modules: Iterable[str], *, lazy_too: bool = False) -> list[str]:
        """With `lazy_too`, imports inside the functions of those modules' own archives count as well."""
        waiting, seen = list(modules), set[str]()
        own = {self._archive_of(module) for module in waiting} if lazy_too else set()
        archives = set[str]()
        while waiting:
            if (module := waiting.pop()) in seen:
                continue
            seen.add(module)
            top = module.partition(".")[0]
            if top in NOT_IN_PYODIDE:
                raise NotPortable(f"it imports {top}, which Python lacks in a browser")
            if top in IN_RUNTIME or top in sys.stdlib_module_names:
                continue
            if (path := _locate(module)) is None:
                continue
            if (archive := self._archive_of(module)) not in archives:
                if any(name.endswith(tuple(EXTENSION_SUFFIXES)) for name in self.files(archive)):
                    raise NotPortable(f"it imports {top}, which is not pure Python")
                archives.add(archive)
            waiting.append(module.rpartition(".")[0] or module)
            waiting += self._imports(module, path, archive in own)
        return sorted(archives)

    def _archive_of(self, module: str) -> str:
        while module not in self._separate and "." in module:
            module = module.rpartition(".")[0]
        return module

    def _files(self, archive: str) -> dict[str, Path]:
        root = _locate(archive)
        assert root
        place = archive.replace(".", "/")
        if root.is_file():
            return {place + root.name.removeprefix(archive.rpartition(".")[2]): root}
        return dict(self._walk(root, place))

    def _walk(self, folder: Path, place: str) -> Iterator[tuple[str, Path]]:
        for path in sorted(folder.glob(ONLY_DATA.get(place, "*"))):
            name = f"{place}/{path.name}"
            module = name.removesuffix(".py").replace("/", ".")
            if path.name.startswith(".") or path.name in NOT_SENT or module in self._separate:
                continue
            if path.is_file():
                yield name, path
            elif path.name != "records" or any(path.glob("*.py")):  # A game's records are for its tests.
                yield from self._walk(path, name)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _locate(module: str) -> Path | None:
    """A package's folder or a module's file. None for a name that is imported from a module."""
    parent, _, name = module.rpartition(".")
    if parent:
        folder = _locate(parent)
        names = (name, f"{name}.py", *(name + suffix for suffix in EXTENSION_SUFFIXES))
        return next((folder / name for name in names if folder and (folder / name).exists()), None)
    if (spec := find_spec(module)) is None:
        return None
    place = next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(place) if place else None


def _imports(module: str, path: Path, lazy_too: bool) -> list[str]:
    package, source = (module, path / "__init__.py") if path.is_dir() else (module.rpartition(".")[0], path)
    if source.suffix != ".py" or not source.exists():
        return []
    found = []
    for statement in _statements(ast.parse(source.read_bytes()).body, lazy_too):
        if isinstance(statement, ast.Import):
            found += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            base = resolve_name("." * statement.level + (statement.module or ""), package)
            found += [base, *(f"{base}.{alias.name}" for alias in statement.names if alias.name != "*")]
    return found


def _statements(body: Iterable[ast.stmt], lazy_too: bool) -> Iterator[ast.stmt]:
    """Those that surely run. What is imported under `if` or `try` is taken to be optional."""
    for statement in body:
        yield statement
        if isinstance(statement, ast.ClassDef) or (lazy_too and isinstance(statement, ast.FunctionDef)):
            yield from _statements(statement.body, lazy_too)
