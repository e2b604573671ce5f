import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { session } from "../session";
import { t } from "../texts/t";
import { Icon } from "../widgets/icon";
import { sayTyped } from "./commands";
import type { Audience } from "./pane";

const LINE_LENGTH = 500;
const PREFIXES = { room: "", table: "/t ", game: "/g " };

function audiences(): Audience[] {
  const { room, table, pane } = session;
  // During one's own match, `/g` is a move at the table.
  const playing = table?.phase === "playing" && table.seat !== undefined;
  const all: (Audience | false | undefined)[] = [
    !table?.peer && "room",
    table && "table",
    Boolean(room?.game) && !playing && "game",
    typeof pane.audience === "object" && pane.audience,
  ];
  return all.filter(Boolean) as Audience[];
}

export function Composer() {
  const { pane } = session;
  const [text, setText] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const offered = audiences();
  const audience = offered.find((one) => one === (pane.audience ?? "table")) ?? "room";
  const prefix = typeof audience === "object" ? `/msg ${audience.nick} ` : PREFIXES[audience];
  const hint =
    typeof audience === "object" ? t("say.private", { nick: audience.nick }) : t(`say.${audience}`);
  useLayoutEffect(() => {
    // On a phone the keyboard would cover what one came to read.
    if (pane.summons && pane.roomy) field.current?.focus();
  }, [pane.summons]);

  const send = async (event: Event) => {
    event.preventDefault();
    const typed = field.current?.value.trim();
    if (!typed) return;
    setText("");
    // Whoever has begun to talk keeps their audience and their chat, whatever table comes.
    pane.audience ??= audience;
    if (pane.place === "beside") pane.put("beside");
    const isCommand = typed.startsWith("/");
    if (!(await sayTyped(isCommand ? typed : prefix + typed)) && !isCommand) setText((now) => now || typed);
  };
  return (
    <form class="composer" onSubmit={send}>
      {offered.length > 1 && (
        <div class="presets" role="group" aria-label={t("audience")}>
          {offered.map((one) => (
            <button
              key={String(one)}
              type="button"
              data-action={`to-${typeof one === "object" ? "person" : one}`}
              aria-pressed={one === audience}
              onClick={() => pane.open(one)}
            >
              {typeof one === "object" ? <bdi>{one.nick}</bdi> : t(one === "game" ? "guess" : one)}
            </button>
          ))}
        </div>
      )}
      <div class="field">
        <input
          ref={field}
          name="say"
          autocomplete="off"
          enterkeyhint="send"
          maxLength={LINE_LENGTH - prefix.length}
          aria-label={hint}
          placeholder={hint}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="button" data-action="say" aria-label={t("send")}>
          <Icon name="send" />
        </button>
      </div>
    </form>
  );
}
