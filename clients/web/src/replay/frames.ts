/** Puts a replay together from its pages, and finds a review's positions in it. */
import { applyPatch } from "../scene/patch";
import type { Scene } from "../scene/types";
import type { Mistake, PastMatch, ReplayInfo, ReviewInfo } from "../wire/messages";
import type { Frame, LogLine } from "../wire/playback";

export interface PastFrame extends Frame {
  /** So many inputs of the record lead to it. It is 0 for a step on the way to the next position. */
  inputs: number;
}

export interface Replay {
  match: PastMatch;
  frames: PastFrame[];
  /** The log, each line with the frame that brings it. */
  told: (LogLine & { frame: number })[];
  more?: boolean;
}

/** A page's first patch goes on from the last frame before it. */
export function extended(before: PastFrame[], { match, frames, more }: ReplayInfo): Replay {
  let scene: Scene | undefined = before[before.length - 1]?.scene;
  const seat = match.left ? undefined : match.seat;
  const added = frames.map(({ scene: patch, at = 0, inputs = 0, ...rest }, index): PastFrame => {
    scene = applyPatch(scene, patch);
    const outcome = !more && index === frames.length - 1 ? match.outcome : undefined;
    return { scene, inputs, state: { type: "state", seat, now: at, outcome, ...rest } };
  });
  const all = [...before, ...added];
  const told = all.flatMap(({ state: { events = [] } }, frame) => events.map((text) => ({ frame, text })));
  return { match, frames: all, told: told.map((line, serial) => ({ ...line, serial })), more };
}

/** What a review has found, each with the index of its frame. */
export interface Findings {
  mistakes: (Mistake & { index: number })[];
  chances: { index: number; chance: number }[];
}

/** A very long replay skips positions, and then the next one that it has stands in. */
export function findingsIn(frames: Pick<PastFrame, "inputs">[], review?: ReviewInfo): Findings {
  const indexOf = (inputs: number) => frames.findIndex((frame) => frame.inputs >= inputs);
  const loaded = ({ index }: { index: number }) => index >= 0;
  const { mistakes = [], chances = [] } = review ?? {};
  return {
    mistakes: mistakes.map((one) => ({ ...one, index: indexOf(one.inputs) })).filter(loaded),
    chances: chances.map(([inputs, chance]) => ({ index: indexOf(inputs), chance })).filter(loaded),
  };
}
