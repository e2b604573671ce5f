/** What comes before going to a table: having a nick, and agreeing to forfeit a running match. */
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { session } from "../session";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";

type Action = () => Promise<unknown>;

export function NickField({ nick, onInput }: { nick: string; onInput(nick: string): void }) {
  return (
    <label class="nick-field">
      {t("nick")}
      <input
        name="nick"
        required
        maxLength={40}
        autocomplete="nickname"
        autocapitalize="words"
        spellcheck={false}
        placeholder={t("nick_hint")}
        value={nick}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

/** Gives a way to run an action that leaves the table, and the question that it may ask first. */
export function useForfeit(): [guarded: (action: Action) => Promise<void>, question: ComponentChildren] {
  const [held, setHeld] = useState<{ action: Action }>();
  const close = () => setHeld(undefined);
  const guarded = async (action: Action) => {
    if (session.table?.phase === "playing" && session.table.seat !== undefined) setHeld({ action });
    else await session.attempt(action);
  };
  const forfeit = () => {
    close();
    if (held) void session.attempt(held.action);
  };
  const question = held && (
    <Dialog title={t("forfeit_title")} onClose={close}>
      <p>{t("forfeit")}</p>
      <div class="actions closing">
        <button type="button" class="button" data-action="stay" onClick={close}>
          {t("stay")}
        </button>
        <button type="button" class="button primary" data-action="forfeit" onClick={forfeit}>
          {t("forfeit_yes")}
        </button>
      </div>
    </Dialog>
  );
  return [guarded, question];
}

export interface Way {
  name: string;
  label: string;
  go: Action;
}

/** A form whose buttons each lead to a table. It asks for a nick where there is none yet. */
export function JoinForm({ ways, children }: { ways: Way[]; children?: ComponentChildren }) {
  const [nick, setNick] = useState("");
  const [guarded, question] = useForfeit();
  const working = useRef(false);
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    if (working.current) return;
    const way = ways.find(({ name }) => name === event.submitter?.dataset.action) ?? ways[0];
    working.current = true;
    await guarded(async () => {
      if (!session.nick) await session.chooseNick(nick.trim());
      await way.go();
    }).finally(() => {
      working.current = false;
    });
  };
  return (
    <>
      <form class="join" onSubmit={submit}>
        {!session.nick && <NickField nick={nick} onInput={setNick} />}
        {children}
        <div class="actions closing">
          {ways.map(({ name, label }, index) => (
            <button key={name} type="submit" class={`button ${index ? "" : "primary"}`} data-action={name}>
              {label}
            </button>
          ))}
        </div>
      </form>
      {question}
    </>
  );
}
