/** When a gesture takes effect, given that the scene may be behind the moves that are on their way. */
import type { Common } from "../scene/types";
import { reactionMs, timing } from "../timing";

export class Pacing {
  /** A note is on its way. Its answer may change what a node does, as a switch to pencil marks does. */
  private noting = false;
  private waiting: (() => unknown)[] = [];
  /** The node whose click was the last gesture and made a move. */
  private mover?: { id: string; clicked: number; answered?: number };

  /** Carries a gesture out now or, after a note, on the scene that the note brings. */
  run(gesture: () => unknown): void {
    if (this.noting) this.waiting.push(gesture);
    else gesture();
  }

  /** Call this for each gesture that has had an effect. */
  record(mover?: Common, noting = false): void {
    this.mover = mover && { id: mover.id, clicked: Date.now() };
    this.noting = noting;
  }

  /** Whether this node has just made a move, whose result its player cannot have seen yet. */
  isRepeat(node: Common): boolean {
    if (node.repeat || this.mover?.id !== node.id) return false;
    const now = Date.now();
    const { clicked, answered } = this.mover;
    return answered === undefined || now - answered < reactionMs() || now - clicked < timing("doubleTap");
  }

  /** All is answered and shown. Gestures that wait are dropped if nothing is on offer any more. */
  settled(offered: boolean): void {
    if (this.mover) this.mover.answered ??= Date.now();
    this.noting = false;
    for (const gesture of this.waiting.splice(0)) if (offered) this.run(gesture);
  }
}
