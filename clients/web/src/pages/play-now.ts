/** A match without a question: no options, no clock, and the usual bots unless the game is for one. */
import { recall } from "../stored";
import type { GameInfo } from "../wire/messages";
import { useNewTable } from "./new-table";
import { usualBot } from "./options";

export const hasBots = ({ seats, bots }: GameInfo) => seats[1] > 1 && bots.length > 0;

export const fewestBots = ({ seats }: GameInfo) => Math.max(1, seats[0] - 1);

/** Most who choose it want no opponent. */
export const isSolitary = (game: GameInfo) =>
  game.seats[0] === 1 && (["puzzle", "arcade"].includes(game.category) || !hasBots(game));

export const usualLots = ({ seats }: GameInfo) => seats[1] > 1 && (recall<boolean>("lots") ?? true);

export function usePlayNow(): (game: GameInfo, alone?: boolean) => Promise<void> {
  const newTable = useNewTable();
  return (game, alone) =>
    newTable(
      { game: game.id, seconds: 0, lots: usualLots(game), access: "link" },
      { count: alone ? 0 : fewestBots(game), level: usualBot(game) },
    );
}
