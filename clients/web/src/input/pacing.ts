/** When a gesture takes effect, given that the scene may be behind the moves that are on their way. */
import type { SceneNode } from "../scene/types";
import { reactionMs, timing } from "../timing";

export class Pacing {
  /** A note is on its way. Its answer may change what a node does, as a switch to pencil marks does. */
  private noting = false;
  private waiting: (() => unknown)[] = [];
  /** The node whose click was the last gesture, and sent a move or a note. */
  private sender?: { node: SceneNode; note: boolean; clicked: number; answered?: number };

  /** Carries a gesture out now or, after a note, on the scene that the note brings. */
  run(gesture: () => unknown): void {
    if (this.noting) this.waiting.push(gesture);
    else gesture();
  }

  /** Call this for each gesture that has had an effect. */
  record(sent?: "move" | "note" | "try", node?: SceneNode): void {
    this.sender = sent && node && { node, note: sent === "note", clicked: Date.now() };
    this.noting = sent === "note" || sent === "try";
  }

  /** Whether this node has just sent something, whose result its player cannot have seen yet. */
  isRepeat(node: SceneNode): boolean {
    if (node.repeat || this.sender?.node.id !== node.id) return false;
    const { node: before, note, clicked, answered } = this.sender;
    // Notes may come as fast as one likes, unless the first has turned its button into another.
    if (note && (node.is !== "button" || node.token === before.token)) return false;
    const now = Date.now();
    return answered === undefined || now - answered < reactionMs() || now - clicked < timing("doubleTap");
  }

  /** All is answered and shown. Gestures that wait are dropped if nothing is on offer any more. */
  settled(offered: boolean): void {
    if (this.sender) this.sender.answered ??= Date.now();
    this.noting = false;
    for (const gesture of this.waiting.splice(0)) if (offered) this.run(gesture);
  }
}
