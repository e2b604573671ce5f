"""What has changed between two scenes. Only that travels."""

from itertools import compress, count
from operator import attrgetter, is_not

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
    """It runs for each viewer of each move. Games reuse their nodes, so most need no closer look."""
    if old is None or not (olds := old.nodes) or not (news := new.nodes):
        return new
    head = None if replace(old, nodes=news) == new else replace(new, nodes=())
    changed = []
    for place in compress(count(), map(is_not, olds, news)):
        was, node = olds[place], news[place]
        if was.id != node.id:
            break
        if was != node:
            changed.append(node)
    else:
        if len(olds) <= len(news):
            return PanelPatch(new.id, (*changed, *news[len(olds) :]), (), (), head)
        place = len(news)
    # From this place on, nodes have come, gone or traded places.
    before = {node.id: node for node in olds[place:]}
    turns, last, appended = {name: turn for turn, name in enumerate(before)}, -1, True
    for node in news[place:]:
        if before.pop(node.id, None) != node:
            changed.append(node)
        turn = turns.get(node.id, len(turns))
        appended, last = appended and turn >= last, turn
    order = () if appended else tuple(map(_id_of, news))
    return PanelPatch(new.id, tuple(changed), tuple(before), order, head)
