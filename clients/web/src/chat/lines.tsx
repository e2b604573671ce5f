import { useMemo } from "preact/hooks";
import { session } from "../session";
import { settings } from "../settings";
import { t } from "../texts/t";
import { useFollowing } from "../widgets/following";
import { LinkField } from "../widgets/link";
import { timeOfDay } from "../widgets/time";
import type { Line } from "../wire/lobby";
import { command } from "./commands";
import { Nick } from "./person";
import { keyOf } from "./transcript";

/** No nick and no line can hold this character. */
const FENCE = "\0";

export function Lines() {
  const { lines } = session.transcript;
  const following = useFollowing([lines, session.pane.place], lines[lines.length - 1]?.kind === "refusal");
  return (
    <div class="lines" role="log" aria-label={t("chat")} tabIndex={0} {...following}>
      {lines.map((line) => (
        <Row key={line.number} line={line} />
      ))}
    </div>
  );
}

function Row({ line }: { line: Line }) {
  const texts = session.texts(line.game);
  // Every move draws the page anew, and there may be hundreds of lines.
  return useMemo(
    () => (
      <div class={`line line-${line.kind}`} title={line.at ? timeOfDay(line.at) : undefined}>
        {line.nick ? <Spoken line={line} nick={line.nick} /> : texts !== undefined && <Told line={line} />}
      </div>
    ),
    [texts, session.texts(), settings.language, session.nick],
  );
}

function Spoken({ line, nick }: { line: Line; nick: string }) {
  const aside = nick === session.nick ? t("private_to", { nick: line.to }) : t("private");
  return (
    <>
      <Nick nick={nick} />
      {line.kind !== "room" && <bdi class="tag">{line.kind === "table" ? t("table") : aside}</bdi>}{" "}
      <bdi class="said">{session.phrasebook().say(line.text)}</bdi>
    </>
  );
}

function Told({ line }: { line: Line }) {
  const key = keyOf(line);
  const book = session.phrasebook(line.game, line.players);
  if (key === "notice.reset") return <ResetLink line={line} />;
  // A word with blanks, or a command's syntax, is read letter by letter.
  if (line.kind === "game" || key === "notice.help") book.literal = (text) => FENCE + text + FENCE;
  return (
    <>
      {book
        .say(line.text)
        .split(FENCE)
        .map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece))}
      {key === "notice.room_invitation" && (
        <button type="button" class="link" data-action="follow" onClick={() => command(`/join ${line.room}`)}>
          {t("go_there")}
        </button>
      )}
    </>
  );
}

export function ResetLink({ line }: { line: Line }) {
  const { nick, path } = line.text[1] as Record<string, string>;
  return (
    <>
      <p>{t("reset_link", { nick })}</p>
      <LinkField name="reset-link" label={t("cmd.reset")} url={location.origin + path} whole />
    </>
  );
}
