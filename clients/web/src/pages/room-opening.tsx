import { useState } from "preact/hooks";
import { say } from "../chat/commands";
import { session } from "../session";
import { settings } from "../settings";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { Field, type Values } from "../widgets/form";
import type { GameInfo } from "../wire/messages";
import { JoinForm } from "./joining";
import { defaultsOf, OptionsForm } from "./options";
import { Rules } from "./rules";

/** A room game has no table. It begins in the chat, where the whole room plays it. */
export function RoomOpening({ game, onClose }: { game: GameInfo; onClose(): void }) {
  const { language } = settings;
  const speaks = game.options.some(({ name, choices }) => name === "language" && choices?.includes(language));
  const [options, setOptions] = useState(() => ({ ...defaultsOf(game), ...(speaks && { language }) }));
  const go = async ({ first }: Values) => {
    if (!session.room) await say("/join lobby");
    const pairs = Object.entries(options).map(([name, value]) => `${name}=${value}`);
    await say(["/g", game.id, ...pairs, first].join(" "));
    onClose();
    session.pane.open(first.trim() ? "room" : "game");
  };
  return (
    <Dialog title={game.title} onClose={onClose}>
      <p>{game.blurb}</p>
      <JoinForm ways={[{ name: "begin", label: t("begin_in_chat"), stays: true, go }]}>
        <OptionsForm game={game} values={options} onChange={setOptions} />
        <Field
          label={t("own_word")}
          name="first"
          maxLength={60}
          autocomplete="off"
          placeholder={t("optional")}
        />
        <details>
          <summary>{t("rules")}</summary>
          <Rules game={game.id} />
        </details>
      </JoinForm>
    </Dialog>
  );
}
