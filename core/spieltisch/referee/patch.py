"""What has changed between two scenes. Only that travels."""

from itertools import compress, count, filterfalse
from operator import attrgetter, is_not, ne

from msgspec import Struct
from msgspec.structs import replace

from spieltisch.api.text import Words
from spieltisch.scene import Node, Panel, Scene


class PanelPatch(Struct, frozen=True, omit_defaults=True, tag_field="is", tag="patch"):
    """`set` replaces nodes by id and appends new ones. `order` is given only where that is not enough."""

    id: str
    set: tuple[Node, ...] = ()
    drop: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    head: Panel | None = None
    """The panel without its nodes, if that has changed too."""


class ScenePatch(Struct, frozen=True, omit_defaults=True):
    panels: tuple[str | Panel | PanelPatch, ...]
    """Every panel in order: its id if it is unchanged, else whole or as a patch."""
    status: Words | None = None
    sticky: bool = False
    eager: bool = False


_id_of = attrgetter("id")


def difference(old: Scene | None, new: Scene) -> ScenePatch:
    before = {panel.id: panel for panel in old.panels} if old else {}
    panels = [
        panel.id if (was := before.get(panel.id)) == panel else _panel_difference(was, panel)
        for panel in new.panels
    ]
    return ScenePatch(tuple(panels), new.status, new.sticky, new.eager)


def _panel_difference(old: Panel | None, new: Panel) -> Panel | PanelPatch:
    """It runs for each viewer of each move, so all loops over nodes are left to built-in functions."""
    if old is None or not old.nodes or not new.nodes:
        return new
    head = None if replace(old, nodes=new.nodes) == new else replace(new, nodes=())
    first = next(compress(count(), map(is_not, old.nodes, new.nodes)), min(len(old.nodes), len(new.nodes)))
    olds, news = old.nodes[first:], new.nodes[first:]
    old_ids, new_ids = list(map(_id_of, olds)), list(map(_id_of, news))
    if new_ids[: len(olds)] == old_ids:
        return PanelPatch(new.id, (*compress(news, map(ne, olds, news)), *news[len(olds) :]), head=head)
    before = dict(zip(old_ids, olds, strict=True))
    changed = tuple(compress(news, map(ne, map(before.get, new_ids), news)))
    stays = set(new_ids).__contains__
    dropped = tuple(filterfalse(stays, before))
    kept = list(filter(stays, before)) if dropped else old_ids
    order = () if new_ids[: len(kept)] == kept else (*map(_id_of, new.nodes[:first]), *new_ids)
    return PanelPatch(new.id, changed, dropped, order, head)
