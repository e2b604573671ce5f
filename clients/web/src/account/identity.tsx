/** Saying who one is: as a guest, with a password, or by registering. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { session } from "../session";
import { t } from "../texts/t";
import { Button, Field, Form, type Values } from "../widgets/form";
import { Refusal } from "../wire/connection";

const WAYS = ["guest", "sign_in", "register"] as const;
type Way = (typeof WAYS)[number];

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
const madeUpNick = () => t("guest_nick", { number: String(Math.floor(1000 + Math.random() * 9000)) });

/** The fields that a form needs while nobody is signed in, and the step that signs in with their values. */
export function useIdentity(first: Way = "guest"): [ComponentChildren, (values: Values) => Promise<void>] {
  const about = session.about();
  const [chosen, setChosen] = useState(first);
  const ways = WAYS.filter((way) => way !== "guest" || !about?.no_guests);
  const way = ways.includes(chosen) ? chosen : "sign_in";
  const identify = async ({ nick, password, invitation }: Values) => {
    if (session.nick) return;
    try {
      await session.signIn({
        nick: nick.trim() || madeUpNick(),
        password,
        invitation,
        register: way === "register",
      });
    } catch (error) {
      if (error instanceof Refusal && error.code === "nick_registered") setChosen("sign_in");
      // The house rules may have changed since the page was loaded.
      session.forgetAbout();
      throw error;
    }
  };
  const fields = !session.nick && (
    <div class="identity">
      <NickField optional={way === "guest"} />
      {way !== "guest" && <PasswordField key={way} fresh={way === "register"} />}
      {way !== "sign_in" && about?.needs_invitation && (
        <Field label={t("invitation_code")} name="invitation" required maxLength={64} autocapitalize="off" />
      )}
      <div class="links">
        {ways
          .filter((other) => other !== way)
          .map((other) => (
            <button
              key={other}
              type="button"
              class="link"
              data-action={other}
              onClick={() => setChosen(other)}
            >
              {t(`way.${other}`)}
            </button>
          ))}
      </div>
    </div>
  );
  return [fields, identify];
}

export function EntryForm({ first }: { first?: Way }) {
  const [fields, identify] = useIdentity(first);
  return (
    <Form onSend={identify}>
      {fields}
      <Button name="enter" primary label={t("enter")} />
    </Form>
  );
}
