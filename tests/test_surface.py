"""What is promised stays as it is listed, plugins use nothing else, and no core or client knows a game."""

import ast
import difflib
import importlib
import re

import pytest

from spieltisch.registry import installed
from tests import surface
from tests.surface import ROOT

RENEW = "If this change is meant, run scripts/list-api. docs/api.md says which changes are allowed."


@pytest.mark.parametrize(
    ("path", "make"), [(surface.LISTING, surface.listing), (surface.PAGE, surface.page)], ids=["txt", "md"]
)
def test_names_commands_and_messages_are_as_listed(path, make):
    listed, found = path.read_text("utf-8").splitlines(), make().splitlines()
    changes = "\n".join(difflib.unified_diff(listed, found, path.name, "the code", lineterm=""))
    assert not changes, f"{RENEW}\n{changes}"


def private_imports(source):
    """What the source takes from the core beyond the names that are exported for plugins."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.split(".")[0] == "spieltisch")
        elif isinstance(node, ast.ImportFrom) and str(node.module).split(".")[0] == "spieltisch":
            public = surface.exported(node.module) if node.module in surface.FOR_PLUGINS else ()
            yield from (f"{node.module}.{alias.name}" for alias in node.names if alias.name not in public)


@pytest.mark.parametrize(
    "line",
    [
        "import spieltisch.referee",
        "from spieltisch import registry",
        "from spieltisch.api.text import t",
        "from spieltisch.scene import _Named",
        "from spieltisch.kits.cards import Secret",
        "from spieltisch.kits.tricks.deal import Deal",
    ],
)
def test_a_private_import_is_noticed(line):
    assert len(list(private_imports(f"from spieltisch import t\n{line}"))) == 1


def sources(folders, *endings):
    paths = (path for folder in folders for ending in endings for path in (ROOT / folder).rglob(f"*{ending}"))
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}


def test_games_and_generators_import_only_public_names():
    files = sources(("plugins", "generators"), ".py")
    assert len(files) > 100
    assert [(path, name) for path, source in files.items() for name in private_imports(source)] == []


@pytest.mark.parametrize("module", surface.MODULES)
def test_every_public_name_can_be_imported(module):
    found = importlib.import_module(module)
    assert [name for name in found.__all__ if not hasattr(found, name)] == []


def test_no_core_or_client_file_names_a_game():
    """One id is a plain word, and counts only in quotes."""
    quoted = ("pairs",)
    anywhere = "|".join(sorted(set(installed().games) - set(quoted)))
    forms = (rf"""["'`](?:{"|".join(quoted)})["'`]""", rf"\b(?:{anywhere})\b", r"spieltisch_games\.\w")
    naming = re.compile("|".join(forms), re.IGNORECASE)
    assert all(map(naming.search, ('if (game === "pairs")', ".mau-mau {", "# As in Sudoku.")))
    files = sources(("core", "clients/spieltisch_clients"), ".py", ".toml")
    files |= sources(("clients/web/src",), ".ts", ".tsx", ".css")
    assert [(path, name) for path, source in files.items() for name in naming.findall(source)] == []
