/** What a click does to the path of chosen tokens. */
import type { Words } from "../scene/types";
import { continues, type Offers } from "./offers";

export interface Choice {
  /** The node that was clicked. */
  id: string;
  tokens: string[];
  /** The move waits to be confirmed, under this question. */
  ask?: Words;
}

export interface SelectionRules {
  offers: Offers;
  sticky?: boolean;
  eager?: boolean;
}

export interface Reaction {
  chosen: Choice[];
  move?: string[];
  /** The move is not offered, and is only sent to hear why. */
  doubtful?: boolean;
}

export const pathOf = (chosen: Choice[]): string[] => chosen.flatMap((choice) => choice.tokens);

/** As much of the selection as the offers still allow. */
export function prune(chosen: Choice[], offers: Offers): Choice[] {
  const broken = chosen.findIndex((_, index) => !offers.begin(pathOf(chosen.slice(0, index + 1))));
  return broken < 0 ? chosen : chosen.slice(0, broken);
}

/** `unique` says that no other node has this token, so that a move which needs it twice must get it here. */
export function click(chosen: Choice[], choice: Choice, rules: SelectionRules, unique = false): Reaction {
  const { offers } = rules;
  const path = pathOf(chosen);
  const fits = offers.allow(path, choice.tokens);
  if (chosen.some(({ id }) => id === choice.id) && !(fits && unique)) {
    const others = chosen.filter(({ id }) => id !== choice.id);
    return { chosen: prune(others, offers) };
  }
  if (fits) return settle([...chosen, choice], rules);
  if (offers.allow([], choice.tokens)) {
    const anew = settle([choice], rules);
    return rules.sticky && anew.move?.length === choice.tokens.length ? { ...anew, chosen } : anew;
  }
  return offers.any ? { chosen, move: [...path, ...choice.tokens], doubtful: true } : { chosen };
}

/** A typed word follows the field's own tokens. If it does not fit, the server says why. */
export function enter(chosen: Choice[], choice: Choice, rules: SelectionRules): Reaction {
  for (const attempt of [[...chosen, choice], [choice]]) {
    if (rules.offers.begin(pathOf(attempt))) return settle(attempt, rules);
  }
  return { chosen, move: pathOf([...chosen, choice]), doubtful: true };
}

export function confirm(chosen: Choice[], { sticky }: SelectionRules, move = pathOf(chosen)): Reaction {
  return { move, chosen: sticky && move.length > chosen[0].tokens.length ? [chosen[0]] : [] };
}

function settle(chosen: Choice[], rules: SelectionRules): Reaction {
  if (chosen.at(-1)?.ask) return { chosen };
  const path = pathOf(chosen);
  let continuations = rules.offers.after(path);
  while (rules.eager && !continuations.complete && !continuations.word && continuations.next.size === 1) {
    path.push(...continuations.next);
    continuations = rules.offers.after(path);
  }
  return continuations.complete && !continues(continuations) ? confirm(chosen, rules, path) : { chosen };
}

/** The tokens that can come next and that no node offers. Each needs a button. */
export function unofferedTokens(path: string[], offers: Offers, nodeTokens: string[][]): string[] {
  const onNodes = new Set(
    nodeTokens.filter((tokens) => offers.allow(path, tokens)).map((tokens) => tokens[0]),
  );
  return [...offers.after(path).next].filter((token) => !onNodes.has(token));
}
