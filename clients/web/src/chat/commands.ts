/** Buttons and the chat's field both say commands. They differ in where a refusal shows. */
import { session } from "../session";
import { Refusal } from "../wire/connection";

/** These may leave one at the same table, and still mean "show it to me". */
const TO_THE_TABLE = /^\/(gj|at)(\s|$)/i;

let refusals = 0;

export async function say(text: string, table?: string): Promise<void> {
  await session.request("say", { text, table });
  if (TO_THE_TABLE.test(text)) session.showTable();
}

export const command = (text: string, table?: string) => session.attempt(() => say(text, table));

/** Whether the server took the line. */
export async function sayTyped(text: string): Promise<boolean> {
  try {
    await say(text);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    session.transcript.add({
      kind: "refusal",
      text: error.reason,
      number: `refusal ${++refusals}`,
      game: error.game ?? session.table?.game ?? session.room?.game,
      players: session.table?.players?.map(({ nick }) => nick),
    });
    session.onChange();
    return false;
  }
}

export function showHelp(): void {
  session.pane.open();
  void command("/help");
}
