"""Today's docs/api.txt keeps all that a release has listed there. `test_surface.py` holds it to the code."""

import ast
import re

import pytest

from tests.surface import LISTING


def entries(listing):
    """Each line that is not indented, with the lines below it, by its section and its name."""
    found = {}
    for section, body in re.findall(r"(?ms)^# ([^\n]*)\n(.*?)(?=^# |\Z)", listing):
        for head, members in re.findall(r"(?m)^(\S.*)\n((?: .*\n)*)", body):
            name = head if section == "Command line" else name_of(head)
            found[section, name] = head, [line.strip() for line in members.splitlines()]
    return found


def name_of(line):
    return re.match(r"(?:async )?(?:def |class )?(\[?[\w|-]+)", line)[1]


def parameters(line):
    """Each as its name, its default and its place, which a keyword has not."""
    arguments = ast.parse(f"{line}: ...").body[0].args
    ordered = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(ordered) - len(arguments.defaults)) + arguments.defaults
    found = [*zip(ordered, defaults, range(len(ordered)), strict=True)]
    found += [(*both, None) for both in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)]
    found += [(rest, ast.Tuple([]), "rest") for rest in (arguments.vararg, arguments.kwarg) if rest]
    return {(one.arg, default and ast.unparse(default), place) for one, default, place in found}


def keeps(now, then):
    """A function may take more, with defaults. A field may have more kinds of value."""
    if re.match("(async )?def ", then):
        alike = (now.partition("(")[0], now.rpartition(")")[2]) == (
            then.partition("(")[0],
            then.rpartition(")")[2],
        )
        added = parameters(now) - parameters(then)
        return alike and parameters(then) <= parameters(now) and all(default for _, default, _ in added)
    (kinds_now, _, default_now), (kinds_then, _, default_then) = now.partition(" = "), then.partition(" = ")
    return default_now == default_then and set(re.findall(r"\w+", kinds_then)) <= set(
        re.findall(r"\w+", kinds_now)
    )


def broken_members(section, head, now, then):
    by_name = {name_of(line): line for line in now}
    yield from (line for line in then if not keeps(by_name.get(name_of(line), "def gone()"), line))
    if section == "Command line":
        yield from (line for line in now if line not in then and not line.startswith("["))
    elif section.startswith("Protocol") or ("frozen=True" in head and "kw_only=True" not in head):
        fields_now, fields_then = (
            [name_of(line) for line in lines if re.match(r"(?!id: int \| none)\w+: ", line)]
            for lines in (now, then)
        )
        if fields_now[: len(fields_then)] != fields_then:
            yield "the order of the fields"
        yield from (by_name[name] for name in fields_now[len(fields_then) :] if " = " not in by_name[name])


def breaks(listing_now, listing_then):
    now = entries(listing_now)
    for (section, name), (head, members) in entries(listing_then).items():
        if (section, name) not in now or not keeps(now[section, name][0], head):
            yield f"{section}: {head}"
        else:
            found = broken_members(section, head, now[section, name][1], members)
            yield from (f"{section}: {name}: {line}" for line in found)


def test_every_name_flag_and_field_of_a_release_is_kept(release):
    then = release.read("docs/api.txt")
    assert len(entries(then)) >= 300
    assert list(breaks(LISTING.read_text("utf-8"), then)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("class Bot\n", "class Robot\n"),
        ("    def roll(sides: int = 6)", "    def roll(sides: int = 8)"),
        ("    def roll(sides: int = 6)", "    def roll(fair: bool = True, sides: int = 6)"),
        ("    def pick(names: Sequence[str])", "    def pick(names: Sequence[str], fair: bool)"),
        ("    least: int = 1\n    most: int = 1\n", "    most: int = 1\n    least: int = 1\n"),
        ("    [--until VALUE]\n", ""),
        ("    [--until VALUE]\n", "    --until VALUE\n"),
        ('"scene" | "sight" | "view"', '"scene" | "sight"'),
    ],
)
def test_a_break_is_noticed(old, new):
    listing = LISTING.read_text("utf-8")
    assert list(breaks(listing.replace(old, new), listing))
