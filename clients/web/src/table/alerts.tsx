/** What calls a player back to the table: a chime, the tab's title, and a warning when time runs out. */

import { useLayoutEffect } from "preact/hooks";
import { useRouter, useSession, useTableState } from "../app/context";
import { play } from "../draw/sound";
import { settings } from "../settings";
import { t } from "../texts/t";
import { useSeconds } from "../widgets/time";

const WARNING_SECONDS = 10;

function chime(...pitches: number[]): void {
  if (settings.turnSound)
    play({ is: "sound", id: "chime", tones: pitches.map((hertz) => [hertz, 0.14]) }, {});
}

export function useTabTitle(title?: string): string {
  const session = useSession();
  const unread = session.transcript.unread(session.nick).length;
  const call = session.tableState.myTurn ? t("your_turn") : session.invitation && t("you_are_invited");
  const marks = settings.turnTitle ? `${unread ? `(${unread}) ` : ""}${call ? `● ${call} ` : ""}` : "";
  return `${marks}${title ? `${title} · ` : ""}Spieltisch`;
}

export function Alerts() {
  const { table, playback, myTurn } = useTableState();
  const { seat, on_turn, deadlines } = playback.frame?.state ?? {};
  const invited = useSession().invitation?.table;
  useLayoutEffect(() => void (myTurn && chime(660, 880)), [myTurn]);
  useLayoutEffect(() => void (invited && chime(523, 659, 784)), [invited]);
  const running = table?.phase === "playing" && !table.paused;
  const until = running ? deadlines?.[on_turn?.indexOf(seat ?? -1) ?? -1] : undefined;
  return until === undefined ? null : <Warning key={until} until={until} />;
}

function Warning({ until }: { until: number }) {
  const { table, playback } = useTableState();
  const seconds = useSeconds({ until }, playback.now);
  // There the name plate counts the seconds.
  const atTable = useRouter().path === `/t/${table?.id}`;
  // A short clock would otherwise warn from its first second.
  const urgent = seconds <= Math.min(WARNING_SECONDS, (table?.seconds || Infinity) / 2);
  useLayoutEffect(() => void (urgent && chime(440, 0, 440)), [urgent]);
  if (!urgent) return null;
  return (
    <p class="hurry">
      <span role="alert">{t("hurry")}</span>
      {!atTable && <span role="timer"> {t("seconds", { count: seconds })}</span>}
    </p>
  );
}
