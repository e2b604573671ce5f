"""What has changed between two scenes. Only that travels."""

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


def difference(old: Scene | None, new: Scene) -> ScenePatch:
    before = {panel.id: panel for panel in old.panels} if old else {}
    panels = tuple(_panel_difference(before.get(panel.id), panel) for panel in new.panels)
    return ScenePatch(panels, new.status, new.sticky, new.eager)


def _panel_difference(old: Panel | None, new: Panel) -> str | Panel | PanelPatch:
    if old == new:
        return new.id
    if old is None or not old.nodes or not new.nodes:
        return new
    head = None if replace(old, nodes=new.nodes) == new else replace(new, nodes=())
    # Mostly, every node has kept its place.
    pairs = [pair for pair in zip(old.nodes, new.nodes, strict=False) if pair[0] is not pair[1]]
    if len(old.nodes) <= len(new.nodes) and all(was.id == node.id for was, node in pairs):
        changed = [node for was, node in pairs if was != node]
        return PanelPatch(new.id, (*changed, *new.nodes[len(old.nodes) :]), head=head)
    before = {node.id: node for node in old.nodes}
    changed = [node for node in new.nodes if (was := before.get(node.id)) is not node and was != node]
    order = [node.id for node in new.nodes]
    present = set(order)
    kept = [name for name in before if name in present]
    dropped = tuple(name for name in before if name not in present)
    return PanelPatch(
        new.id, tuple(changed), dropped, () if order[: len(kept)] == kept else tuple(order), head
    )
