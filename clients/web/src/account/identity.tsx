/** Saying who one is: as a guest, with a password, or by registering. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useCatalog, useSession } from "../app/context";
import { recall, remember } from "../stored";
import { t } from "../texts/t";
import { Button, Field, Form, type Values } from "../widgets/form";
import { Refusal } from "../wire/connection";

const MODES = ["guest", "sign_in", "register"] as const;
type SignInMode = (typeof MODES)[number];

export function NickField({ nick, optional }: { nick?: string; optional?: boolean }) {
  return (
    <Field
      label={t("nick")}
      name="nick"
      required={!optional}
      maxLength={40}
      autocomplete="username"
      autocapitalize="words"
      placeholder={t("nick_hint")}
      defaultValue={nick}
    />
  );
}

export function PasswordField({ name = "password", fresh }: { name?: string; fresh?: boolean }) {
  return (
    <Field
      label={t(fresh ? "new_password" : name === "old" ? "old_password" : "password")}
      name={name}
      type="password"
      required
      minLength={fresh ? 8 : undefined}
      maxLength={200}
      placeholder={fresh ? t("password_hint") : undefined}
      autocomplete={fresh ? "new-password" : "current-password"}
    />
  );
}

/** For a guest who would rather play at once than think of a name. */
export function madeUpNick(): string {
  const nick = t("guest_nick", { number: String(Math.floor(1000 + Math.random() * 9000)) });
  remember("made-up nick", nick);
  return nick;
}

/**
 * The fields that a form needs while nobody is signed in, and the step that signs in with their values. A guest
 * whose nick was made up is asked again.
 */
export function useIdentity(
  first: SignInMode = "guest",
): [ComponentChildren, (values: Values) => Promise<void>] {
  const session = useSession();
  const catalog = useCatalog();
  const about = catalog.about();
  const [chosen, setChosen] = useState(first);
  const [taken, setTaken] = useState(false);
  const modes = MODES.filter((mode) => mode !== "guest" || !about?.no_guests);
  const mode = modes.includes(chosen) ? chosen : "sign_in";
  const unnamed = Boolean(session.nick) && !session.me?.registered && session.nick === recall("made-up nick");
  const identify = async ({ nick, password, invitation }: Values) => {
    if (session.nick) {
      if (unnamed && nick.trim()) await session.request("rename", { nick: nick.trim() });
      return;
    }
    try {
      const register = mode === "register";
      await session.signIn({ nick: nick.trim() || madeUpNick(), password, invitation, register });
    } catch (error) {
      if (error instanceof Refusal && error.code === "nick_registered") setChosen("sign_in");
      setTaken(error instanceof Refusal && error.code === "nick_taken");
      // The house rules may have changed since the page was loaded.
      catalog.refreshAbout();
      throw error;
    }
  };
  const turnTo = (other: SignInMode) => (
    <Button key={other} name={other} link label={t(`way.${other}`)} onClick={() => setChosen(other)} />
  );
  const fields = !session.nick && (
    <div class="identity">
      <NickField optional={mode === "guest"} />
      {taken && <p class="faint taken-hint">{t("nick_yours")}</p>}
      {mode !== "guest" && <PasswordField key={mode} fresh={mode === "register"} />}
      {mode !== "sign_in" && about?.needs_invitation && (
        <Field label={t("invitation_code")} name="invitation" required maxLength={64} autocapitalize="off" />
      )}
      <div class="links">{modes.filter((other) => other !== mode).map(turnTo)}</div>
    </div>
  );
  return [unnamed ? <NickField optional /> : fields, identify];
}

export function EntryForm({ first }: { first?: SignInMode }) {
  const [fields, identify] = useIdentity(first);
  return (
    <Form onSend={identify}>
      {fields}
      <Button name="enter" primary label={t("enter")} />
    </Form>
  );
}

/** For a guest who has an account as well. */
export function OtherAccount() {
  const session = useSession();
  const switchTo = ({ other, secret }: Values) => session.signIn({ nick: other.trim(), password: secret });
  return (
    <section class="section paper">
      <h2>{t("switch_account")}</h2>
      <Form onSend={switchTo}>
        <Field label={t("nick")} name="other" required maxLength={40} autocomplete="username" />
        <PasswordField name="secret" />
        <Button name="switch" label={t("sign_in")} />
      </Form>
    </section>
  );
}
