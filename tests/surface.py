"""Lists what other programs may rely on: the public names, the command line and the protocol's messages.

Names are read from the source, so the listing is the same on every version of Python.
"""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

import griffe
import typer
from msgspec import NODEFAULT, Struct, inspect, json

from spieltisch import kits, protocol
from spieltisch.cli import build_app

ROOT = Path(__file__).parent.parent
PAGE, LISTING = ROOT / "docs/api.md", ROOT / "docs/api.txt"
NAMES_HEADING = "## The names\n"

FOR_PLUGINS = (
    "spieltisch",
    "spieltisch.scene",
    *(found.name for found in pkgutil.iter_modules(kits.__path__, "spieltisch.kits.")),
    "spieltisch.compiling",
    "spieltisch.compiling.jit",
    "spieltisch.compiling.bits",
    "spieltisch.generator",
    "spieltisch.seating",
)
MODULES = (*FOR_PLUGINS, "spieltisch_generators.cpsat", "spieltisch.testing", "spieltisch_clients")

INTERNAL = {
    "Client": {"__init__"},
    "Context": {"__init__", "chance", "events", "logged", "pieces", "steps"},
    "Match": {"__init__", "chronicle", "header", "inputs", "last", "position", "submit"},
    "Offers": {"__init__", "vocabulary"},
    "Record": {"format", "header", "inputs", "proof"},
    "Refusal": {"of_game", "worded"},
    "Secret": {"masked"},
    "Table": {"__init__", "take_info", "take_state"},
    "Viewer": {"__init__", "asked"},
}
"""Members without an underscore that only Spieltisch's own modules use."""


def exported(module):
    return importlib.import_module(module).__all__


# Python.


@cache
def _sources():
    loader = griffe.GriffeLoader(
        search_paths=[ROOT / "core", ROOT / "generators", ROOT / "clients"], allow_inspection=False
    )
    loader.load("spieltisch")
    loader.load("spieltisch_generators")
    loader.load("spieltisch_clients")
    return loader.modules_collection


def _declared(name, thing):
    if thing.is_function:
        return f"{'async ' * ('async' in thing.labels)}def {thing.signature(name=name, return_type=True)}"
    if thing.is_class:
        keywords = (f"{key}={value}" for key, value in thing.keywords.items())
        return f"class {name}({', '.join([*map(str, thing.bases), *keywords])})".removesuffix("()")
    # What `__init__` assigns is no default.
    shows_value = thing.value is not None and thing.labels != {"instance-attribute"}
    return name + (f": {thing.annotation}" if thing.annotation else "") + f" = {thing.value}" * shows_value


def _python(module):
    for name in exported(module):
        thing = _sources()[f"{module}.{name}"]
        yield _declared(name, thing)
        for member_name, member in thing.members.items() if thing.is_class else ():
            is_public = member_name in ("__init__", "__call__") or not member_name.startswith("_")
            if is_public and member_name not in INTERNAL.get(name, ()):
                yield "    " + _declared(member_name, member)


def _hooks():
    hooks = _sources()["spieltisch.hooks"].functions
    return (_declared(name, hook) for name, hook in hooks.items())


# The command line.


def _parameter(parameter):
    if parameter.param_type_name == "argument":
        words = parameter.name.upper() + "..." * (parameter.nargs != 1)
    else:
        words = "|".join([*parameter.opts, *parameter.secondary_opts]) + " VALUE" * (not parameter.is_flag)
    words += f" ${parameter.envvar}" if parameter.envvar else ""
    return words if parameter.required else f"[{words}]"


def _commands(command, path):
    yield path
    yield from ("    " + _parameter(parameter) for parameter in command.params)
    for name, below in sorted(getattr(command, "commands", {}).items()):
        yield from _commands(below, f"{path} {name}")


# The protocol.


def _wire_type(kind):
    match kind:
        case inspect.Metadata():
            return _wire_type(kind.type)
        case inspect.StructType():
            return kind.cls.__name__
        case inspect.UnionType():
            return " | ".join(sorted(map(_wire_type, kind.types)))
        case inspect.LiteralType():
            return " | ".join(json.encode(value).decode() for value in kind.values)
        case inspect.TupleType():
            return f"[{', '.join(map(_wire_type, kind.item_types))}]"
        case inspect.CollectionType():
            return f"[{_wire_type(kind.item_type)}, ...]"
        case inspect.DictType():
            return f"{{{_wire_type(kind.key_type)}: {_wire_type(kind.value_type)}}}"
    return type(kind).__name__.removesuffix("Type").lower()


def _messages(module):
    for name, struct in sorted(vars(module).items()):
        if isinstance(struct, type) and issubclass(struct, Struct) and struct.__module__ == module.__name__:
            info = inspect.type_info(struct)
            yield name + (f' {info.tag_field}="{info.tag}"' if info.tag else "")
            for field in info.fields:
                default = field.default if field.default_factory is NODEFAULT else field.default_factory()
                ending = "" if field.required else f" = {json.encode(default).decode()}"
                yield f"    {field.encode_name}: {_wire_type(field.type)}{ending}"


# The two files.


def listing():
    sections = {module: _python(module) for module in MODULES}
    sections["Hooks"] = _hooks()
    sections["Command line"] = _commands(typer.main.get_command(build_app()), "spieltisch")
    for found in pkgutil.iter_modules(protocol.__path__, "spieltisch.protocol."):
        title = f"Protocol {protocol.PROTOCOL}: {found.name.rpartition('.')[2]}"
        sections[title] = _messages(importlib.import_module(found.name))
    bodies = {title: "\n".join(lines) for title, lines in sections.items()}
    parts = (f"# {title}\n\n{body}\n" for title, body in bodies.items() if body)
    return "\n".join(["What api.md promises. `scripts/list-api` writes this file.\n", *parts])


def page():
    """The page as it stands, with its last section made anew."""
    prose = PAGE.read_text("utf-8").partition(NAMES_HEADING)[0]
    rows = (f"| `{module}` | {', '.join(f'`{name}`' for name in exported(module))} |\n" for module in MODULES)
    return f"{prose}{NAMES_HEADING}\n| Module | Names |\n|---|---|\n{''.join(rows)}"
