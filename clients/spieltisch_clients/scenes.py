"""Applies the patches of docs/protocol.md to scenes, as plain data."""

from typing import Any

SceneData = dict[str, Any]


def patched(old: SceneData | None, patch: SceneData) -> SceneData:
    before = {panel["id"]: panel for panel in old["panels"]} if old else {}
    return patch | {"panels": [_panel(before, entry) for entry in patch["panels"]]}


def _panel(before: dict[str, SceneData], entry: str | SceneData) -> SceneData:
    if isinstance(entry, str):
        return before[entry]
    if entry["is"] != "patch":
        return entry
    panel, dropped = before[entry["id"]], set(entry.get("drop", ()))
    nodes = {
        node["id"]: node
        for node in (*panel.get("nodes", ()), *entry.get("set", ()))
        if node["id"] not in dropped
    }
    rest = {field: value for field, value in entry.get("head", panel).items() if field != "nodes"}
    return rest | ({"nodes": [nodes[name] for name in entry.get("order", nodes)]} if nodes else {})
