import { nodesById, panelsOf, sceneAt, spaced } from "../scene/nodes";
import type { Common, PanelOf, Scene, SceneNode, Words } from "../scene/types";
import { timing } from "../timing";
import type { Frame } from "../wire/playback";
import { continues, Offers, triable, tryOf } from "./offers";
import { Pacing } from "./pacing";
import {
  type Choice,
  click,
  confirm,
  enter,
  pathOf,
  prune,
  type Reaction,
  type SelectionRules,
  unofferedTokens,
} from "./selection";

/** The viewer's move in the making: what is chosen, what is lit, and what each gesture does. */
export class Controls {
  chosen: Choice[] = [];
  pickedByOthers: string[] = [];
  /** As it is shown with what is chosen. */
  scene: Scene = { panels: [] };
  nodes = new Map<string, SceneNode>();
  rules: SelectionRules = { offers: new Offers([]) };
  private frame?: Frame;
  private lastTap = { id: "", at: 0 };
  private notes = new Offers([]);
  private triable: string[] = [];
  private pacing = new Pacing();
  /** For a typed move on its way. An answer that brings no new frame is a refusal. */
  private giveBack?: () => void;

  constructor(
    private play: (move: string) => void,
    private changed: () => void,
  ) {}

  show(frame: Frame): void {
    if (frame === this.frame) return;
    const { scene, state } = frame;
    this.frame = frame;
    this.giveBack = undefined;
    const { offers: moves = [], notes = [] } = state;
    this.triable = triable(moves, notes);
    this.notes = new Offers(notes);
    const tries = new Set<unknown>(this.triable.map(tryOf));
    const offers = new Offers([...moves, ...this.triable, ...notes.filter((note) => !tries.has(note))]);
    this.rules = { offers, sticky: scene.sticky, eager: scene.eager };
    this.choose(prune(this.chosen, offers));
  }

  private choose(chosen: Choice[]): void {
    this.chosen = chosen;
    const scene = sceneAt(this.frame?.scene ?? this.scene, this.path);
    if (scene !== this.scene) this.nodes = nodesById(scene);
    this.scene = scene;
  }

  /** Call this when every move has its answer and every step has been shown. */
  settled(): void {
    this.giveBack?.();
    this.giveBack = undefined;
    this.pacing.settled(this.rules.offers.any);
  }

  get boards(): PanelOf<"board">[] {
    return panelsOf(this.scene, "board");
  }

  /** What the viewer is asked before the chosen move is made. */
  get question(): Words | undefined {
    return this.chosen.at(-1)?.ask;
  }

  get path(): string[] {
    return pathOf(this.chosen);
  }

  isChosen = (node: Common): boolean => this.chosen.some(({ id }) => id === node.id);

  isLit = (node: Common): boolean =>
    Boolean(node.token) &&
    this.rules.offers.allow(this.path, spaced(node.token)) &&
    (!this.isChosen(node) || this.isUnique(node)) &&
    !this.isOutOfReach(node);

  /** Whether a click on this node would be more than a question to the server. */
  isLive(node: Common): boolean {
    return this.isLit(node) || this.isChosen(node) || this.rules.offers.allow([], spaced(node.token));
  }

  /** Whether a move can start at this node and needs more. */
  opens(node: Common): boolean {
    const tokens = spaced(node.token);
    return this.rules.offers.allow([], tokens) && continues(this.rules.offers.after(tokens));
  }

  get confirmable(): boolean {
    return this.chosen.length > 0 && this.rules.offers.after(this.path).complete;
  }

  /** Tokens for which the page makes buttons. A move that a node's gesture makes needs none. */
  get spareTokens(): string[] {
    const nodes = [...this.nodes.values()];
    // A sticky selection is nearly always there, so buttons after it would never go away.
    if (this.rules.sticky && this.chosen.length === 1 && nodes.some(this.isLit)) return [];
    const gestures = this.chosen.length ? [] : nodes.flatMap((node) => [node.double, node.hold]);
    const tokens = [...nodes.map((node) => node.token), ...gestures].filter(Boolean).map(spaced);
    return unofferedTokens(this.path, this.rules.offers, tokens);
  }

  /** A word can come next, and the scene has no field for it. */
  get needsField(): boolean {
    return (
      this.rules.offers.after(this.path).word && ![...this.nodes.values()].some((node) => node.is === "input")
    );
  }

  tap(node: Common): void {
    const again = this.lastTap.id === node.id && Date.now() - this.lastTap.at < timing("doubleTap");
    this.lastTap = { id: again ? "" : node.id, at: Date.now() };
    this.gesture(node, (node) => {
      if (again && node.double) this.make(node.double);
      else if (!(again && this.isStuck(node))) this.press(node);
    });
  }

  hold(node: Common): void {
    this.gesture(node, ({ hold }) => hold && this.make(hold));
  }

  pressSpare(token: string): void {
    this.pacing.run(() =>
      this.react(click(this.chosen, { id: `spare ${this.chosen.length}`, tokens: [token] }, this.rules)),
    );
  }

  canDrag = (node: Common): boolean =>
    this.isChosen(node) || this.opens(node) || (this.isLit(node) && this.canGoOn(node));

  /** The start of a drag chooses its node, and never makes a move by itself. */
  pickUp(node: Common): void {
    this.gesture(node, (node) => {
      if (this.isChosen(node)) return;
      const kept = this.isLit(node) && this.canGoOn(node) ? this.chosen : [];
      this.react({ chosen: [...kept, choiceOf(node)] });
    });
  }

  dropOn(node: Common): void {
    this.gesture(node, (node) => {
      if (this.isLit(node)) this.press(node);
      else this.react({ chosen: [], move: [...this.path, ...spaced(node.token)] });
    });
  }

  /** Moves a sticky selection, as the arrow keys do. */
  follow(node: SceneNode): void {
    if (this.rules.sticky && node.is !== "button")
      this.gesture(node, (node) => this.opens(node) && this.react({ chosen: [choiceOf(node)] }));
  }

  /** A tool's key uses it on the node that has the focus, without picking it up. */
  pressOn(tool: Common, focused?: Common): void {
    this.gesture(tool, (tool) => {
      const move = [...spaced(tool.token), ...spaced(focused?.token)];
      const applies =
        this.rules.sticky && focused?.token && this.opens(tool) && this.rules.offers.after(move).complete;
      if (applies) this.make(move.join(" "));
      else this.press(tool);
    });
  }

  /** Of the nodes at one point, from the top: a pile that can take the move comes before the cards on it. */
  meant(stack: SceneNode[]): SceneNode {
    const aiming = this.chosen.length > 0 && !this.rules.sticky && !this.isChosen(stack[0]);
    const target = aiming ? stack.find(this.isLit) : undefined;
    return target?.is === "fan" || target?.is === "pile" ? target : stack[0];
  }

  /** `giveBack` is called if the move is refused. */
  type(field: Common, word: string, giveBack?: () => void): void {
    const tokens = [...spaced(field.token), ...spaced(word)];
    this.pacing.run(() => {
      if (!this.rules.offers.any) return giveBack?.();
      const reaction = enter(this.chosen, { id: field.id, tokens }, this.rules);
      this.giveBack = reaction.move && giveBack;
      this.react(reaction);
    });
  }

  confirm(): void {
    this.pacing.run(() => this.confirmable && this.react(confirm(this.chosen, this.rules)));
  }

  clear(): void {
    this.pacing.run(() => this.react({ chosen: [] }));
  }

  /** A gesture that has had to wait applies to its node as that is by then. */
  private gesture({ id }: Common, act: (node: SceneNode) => unknown): void {
    this.pacing.run(() => {
      const node = this.nodes.get(id);
      if (node) act(node);
    });
  }

  private press(node: SceneNode): void {
    if (!node.token || this.pacing.isRepeat(node) || (node.target && !this.chosen.length)) return;
    const chosen = this.isOutOfReach(node) ? [] : this.chosen;
    const reaction = click(chosen, choiceOf(node), this.rules, this.isUnique(node));
    // This may be the first half of a double tap, which deserves no refusal.
    if (!(reaction.doubtful && node.double)) this.react(reaction, node);
  }

  private make(move: string): void {
    if (this.rules.offers.any)
      this.react({ chosen: this.rules.sticky ? this.chosen : [], move: spaced(move) });
  }

  /** A sticky selection, which a click would only let go. */
  private isStuck(node: Common): boolean {
    return Boolean(this.rules.sticky) && this.isChosen(node) && !this.isLit(node);
  }

  private isOutOfReach({ x = 0, y = 0, id }: Common): boolean {
    const from = this.nodes.get(this.chosen.at(-1)?.id ?? "");
    if (!from) return false;
    const distance = Math.hypot(x - (from.x ?? 0), y - (from.y ?? 0));
    return this.boards.some(
      ({ reach, nodes }) =>
        reach && distance > reach && nodes?.includes(from) && nodes.some((node) => node.id === id),
    );
  }

  private canGoOn(node: Common): boolean {
    return continues(this.rules.offers.after([...this.path, ...spaced(node.token)]));
  }

  private isUnique(node: Common): boolean {
    return ![...this.nodes.values()].some((other) => other.token === node.token && other.id !== node.id);
  }

  private react({ chosen, move }: Reaction, cause?: SceneNode): void {
    this.choose(chosen);
    if (move) {
      const text = move.join(" ");
      const tried = this.triable.includes(text);
      this.pacing.record(tried ? "try" : this.notes.after(move).complete ? "note" : "move", cause);
      this.play(tried ? tryOf(text) : text);
    } else {
      this.pacing.record();
    }
    this.changed();
  }
}

const choiceOf = (node: SceneNode): Choice => ({
  id: node.id,
  tokens: spaced(node.token),
  ask: node.is === "button" ? node.ask : undefined,
});
