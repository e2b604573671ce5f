/** What a click does to the path of chosen tokens. */
import { continues, type Offers } from "./offers";

export interface Choice {
  /** The node that was clicked. */
  id: string;
  tokens: string[];
}

export interface Rules {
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
export function click(chosen: Choice[], choice: Choice, rules: Rules, unique = false): Reaction {
  const { offers } = rules;
  const path = pathOf(chosen);
  const fits = offers.allow(path, choice.tokens);
  if (chosen.some(({ id }) => id === choice.id) && !(fits && unique)) {
    return {
      chosen: prune(
        chosen.filter(({ id }) => id !== choice.id),
        offers,
      ),
    };
  }
  if (fits) return settle([...chosen, choice], rules);
  if (offers.allow([], choice.tokens)) {
    const anew = settle([choice], rules);
    return rules.sticky && anew.move?.length === choice.tokens.length ? { ...anew, chosen } : anew;
  }
  return offers.any ? { chosen, move: [...path, ...choice.tokens], doubtful: true } : { chosen };
}

/** A typed word follows the field's own tokens. If it does not fit, the server says why. */
export function enter(chosen: Choice[], choice: Choice, rules: Rules): Reaction {
  for (const attempt of [[...chosen, choice], [choice]]) {
    if (rules.offers.begin(pathOf(attempt))) return settle(attempt, rules);
  }
  return { chosen, move: pathOf([...chosen, choice]), doubtful: true };
}

export function confirm(chosen: Choice[], { sticky }: Rules, move = pathOf(chosen)): Reaction {
  return { move, chosen: sticky && move.length > chosen[0].tokens.length ? [chosen[0]] : [] };
}

function settle(chosen: Choice[], rules: Rules): Reaction {
  const path = pathOf(chosen);
  let prospect = rules.offers.after(path);
  while (rules.eager && !prospect.complete && !prospect.word && prospect.next.size === 1) {
    path.push(...prospect.next);
    prospect = rules.offers.after(path);
  }
  return prospect.complete && !continues(prospect) ? confirm(chosen, rules, path) : { chosen };
}

/** The tokens that can come next and that no node offers. Each needs a button. */
export function homeless(path: string[], offers: Offers, nodeTokens: string[][]): string[] {
  const housed = new Set(
    nodeTokens.filter((tokens) => offers.allow(path, tokens)).map((tokens) => tokens[0]),
  );
  return [...offers.after(path).next].filter((token) => !housed.has(token));
}
