/** Help at a table where nothing is at stake: the bot's hint, and taking a move back. */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useCatalog, useTableState, useToaster } from "../app/context";
import { t } from "../texts/t";
import { Button } from "../widgets/form";
import { Tool } from "../widgets/icon";
import type { TableInfo } from "../wire/messages";
import type { Frame } from "../wire/playback";
import type { HintPart } from "./hint";
import { HintRings } from "./hint-rings";
import { partsIn, wordsFor } from "./hint-words";
import { mayAskForHint } from "./rights";

interface Props {
  table: TableInfo;
  frame: Frame;
}

/** The header's two buttons. One that cannot act stays where it is, and a click on it tells why. */
export function Assists({ table, frame }: Props) {
  const tableState = useTableState();
  const hinting = mayAskForHint(useCatalog().game(table.game));
  const [parts, askForHint] = useHint(table, frame);
  const undo = () => tableState.request("undo");
  const keys = useRef({ askForHint, undo });
  keys.current = { askForHint, undo };
  useEffect(() => {
    const pressed = (event: KeyboardEvent) => {
      const typing = (event.target as Element).closest?.("input, textarea, select");
      if (typing || event.repeat || event.defaultPrevented || document.querySelector("dialog[open]")) return;
      if (event.key === "?" && hinting) void keys.current.askForHint();
      else if (event.key === "z" && (event.ctrlKey || event.metaKey)) void keys.current.undo();
    };
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, [hinting]);
  const { seat, on_turn, can_undo } = tableState.playback.latest ?? {};
  const onTurn = on_turn?.includes(seat ?? -1);
  return (
    <div class="assists">
      {hinting && <Tool name="hint" icon="bulb" label={t("hint")} idle={!onTurn} onClick={askForHint} />}
      <Tool name="undo" icon="undo" label={t("undo")} idle={!can_undo} onClick={undo} />
      {parts && <HintRings parts={parts} />}
    </div>
  );
}

/** The hint holds until the seat has moved. Asking again says the same, although a bot may be fickle. */
function useHint(table: TableInfo, frame: Frame): [HintPart[] | undefined, () => Promise<void>] {
  const tableState = useTableState();
  const catalog = useCatalog();
  const toaster = useToaster();
  const [hint, setHint] = useState<{ turn: string; move: string }>();
  const turnOf = ({ seat, prompt }: Frame["state"]) => `${seat} ${prompt ?? 0}`;
  const find = (move: string) => partsIn((tableState.playback.frame ?? frame).scene, move);
  const shown = hint?.turn === turnOf(frame.state) && !frame.ms ? hint.move : undefined;
  const ask = async () => {
    const turn = turnOf(tableState.playback.latest ?? frame.state);
    const move = shown ?? String(await tableState.request("suggest"));
    setHint({ turn, move });
    const book = catalog.phrasebook(
      table.game,
      table.players?.map(({ nick }) => nick),
    );
    toaster.news(t("hint_is", { move: wordsFor(find(move), book) }));
  };
  return [useMemo(() => (shown ? find(shown) : undefined), [shown, frame.scene]), ask];
}

/** Somebody has asked to take a move back. It lies over the header, so that the table does not move. */
export function UndoQuestion({ table: { seat, seats, undo_by, undo_agreed = [] } }: { table: TableInfo }) {
  const tableState = useTableState();
  if (undo_by === undefined || seat === undefined || seats[seat].gone) return null;
  const asked = !undo_agreed.includes(seat);
  const answer = (refuse: boolean) => () => tableState.request("undo", { refuse });
  return (
    <div class="undo-question paper">
      <p role="alert">{asked ? t("undo_asked", { nick: seats[undo_by].nick }) : t("undo_waiting")}</p>
      {asked && <Button name="undo-agree" primary label={t("undo_agree")} onClick={answer(false)} />}
      <Button name="undo-refuse" label={t(asked ? "undo_refuse" : "cancel")} onClick={answer(true)} />
    </div>
  );
}
