/** The scenes' share of the protocol's types, and each node and panel by its kind. */
import type { Node, Panel, Shape, Tone } from "../wire/messages";

export type {
  Mark,
  Node as SceneNode,
  NodeBase as Common,
  Panel,
  PanelPatch,
  Point,
  Scene,
  ScenePatch,
  Text,
  Tone,
  Words,
} from "../wire/messages";

export type NodeOf<Kind extends Node["is"]> = Extract<Node, { is: Kind }>;
export type PanelOf<Kind extends Panel["is"]> = Extract<Panel, { is: Kind }>;
export type ShapeForm = NonNullable<Shape["form"]>;
export type SignedTone = Extract<
  Tone,
  "red" | "yellow" | "blue" | "green" | "orange" | "purple" | "teal" | "pink"
>;
