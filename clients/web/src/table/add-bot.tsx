import { useState } from "preact/hooks";
import { BotLevel, usualBot } from "../pages/options";
import { t } from "../texts/t";
import { Button } from "../widgets/form";
import type { GameInfo } from "../wire/messages";

export function AddBot({ game, onAdd }: { game: GameInfo; onAdd(level: string): unknown }) {
  const [level, setLevel] = useState(usualBot(game));
  if (!game.bots.length) return null;
  return (
    <div class="add-bot">
      <Button name="add-bot" icon="plus" label={t("add_bot")} onClick={() => onAdd(level)} />
      <BotLevel game={game} value={level} onChange={setLevel} />
    </div>
  );
}
