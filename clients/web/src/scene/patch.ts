import type { Panel, PanelPatch, Scene, ScenePatch } from "./types";

/** The next scene. What has not changed keeps its identity, so that it need not be drawn again. */
export function applyPatch(old: Scene | undefined, patch: ScenePatch): Scene {
  const known = (id: string): Panel => {
    const panel = old?.panels.find((panel) => panel.id === id);
    if (!panel) throw new Error(`a patch names the unknown panel ${id}`);
    return panel;
  };
  const panels = patch.panels.map((entry) => {
    if (typeof entry === "string") return known(entry);
    return entry.is === "patch" ? patchPanel(known(entry.id), entry) : entry;
  });
  return { ...patch, panels };
}

function patchPanel(panel: Panel, { set = [], drop = [], order, head }: PanelPatch): Panel {
  const nodes = new Map((panel.nodes ?? []).map((node) => [node.id, node]));
  for (const id of drop) nodes.delete(id);
  for (const node of set) nodes.set(node.id, node);
  return {
    ...(head ?? panel),
    nodes: order?.length ? order.flatMap((id) => nodes.get(id) ?? []) : [...nodes.values()],
  };
}
