import { useEffect } from "preact/hooks";
import { useCatalog, useRouter, useSession, useToaster } from "../app/context";
import { Section, SectionPage } from "../pages/section";
import { t } from "../texts/t";
import { useAnswer } from "../widgets/answer";
import { Button, Form, type Values } from "../widgets/form";
import { lazy } from "../widgets/lazy";
import { askFirst, showMenu } from "../widgets/menu";
import { dayAndTime } from "../widgets/time";
import type { Goodbye, Me } from "../wire/messages";
import { Deletion } from "./deletion";
import { AddDevice, useLastLinking } from "./device-link";
import { NickField, OtherAccount, PasswordField } from "./identity";

const BotAccounts = lazy(() => import("./bots").then((module) => module.BotAccounts));

export function AccountPage() {
  const session = useSession();
  return (
    <SectionPage title={t("account")} needs="player">
      {session.me && <Account me={session.me} />}
    </SectionPage>
  );
}

function Account({ me }: { me: Me }) {
  const session = useSession();
  const [devices, refresh] = useAnswer("devices");
  const linking = useLastLinking();
  useEffect(refresh, [linking]);
  const revoke = (device?: string) => session.request("revoke", { device }).then(refresh);
  const unignore = (nick: string) => session.command(`/unignore ${nick}`);
  const showDeletion = () => showMenu(() => <Deletion />);
  const signOut = () => (me.registered ? revoke() : askFirst(t("sign_out"), t("sign_out_guest"), revoke));
  return (
    <>
      <Section>
        <NickForm me={me} />
        <h2>{t("password")}</h2>
        <p class="faint">{t(me.registered ? "password_change" : "password_why")}</p>
        <PasswordForm me={me} onSet={refresh} />
      </Section>
      <Section title={t("devices")}>
        <ul class="rows devices">
          {devices?.map(({ id, created, current }) => (
            <li key={id}>
              <span>
                {t(current ? "this_device" : "other_device")}
                <small>{t("signed_in_at", { time: dayAndTime(created) })}</small>
              </span>
              <Button
                name={current ? "sign-out" : "revoke"}
                label={t("sign_out")}
                onClick={current ? signOut : () => revoke(id)}
              />
            </li>
          ))}
        </ul>
        {!me.registered && <AddDevice />}
        {me.ignored?.length ? (
          <>
            <h2>{t("ignored")}</h2>
            <ul class="rows">
              {me.ignored.map((nick) => (
                <li key={nick}>
                  <bdi>{nick}</bdi>
                  <Button name="unignore" label={t("cmd.unignore")} onClick={() => unignore(nick)} />
                </li>
              ))}
            </ul>
          </>
        ) : null}
        <div class="links">
          <Button name="delete" link label={t("delete_account")} onClick={showDeletion} />
        </div>
      </Section>
      {me.registered ? <BotAccounts /> : <OtherAccount />}
    </>
  );
}

export function NickForm({ me }: { me: Me }) {
  const session = useSession();
  const toaster = useToaster();
  const rename = async ({ nick }: Values) => {
    await session.request("rename", { nick: nick.trim() });
    toaster.news(t("saved"));
  };
  return (
    <Form class="field" onSend={rename}>
      <NickField key={me.nick} nick={me.nick} />
      <Button name="save" label={t("save")} />
    </Form>
  );
}

export function PasswordForm({ me, onSet }: { me: Me; onSet?(): void }) {
  const { request } = useSession();
  const toaster = useToaster();
  const send = async ({ password, old }: Values, form: HTMLFormElement) => {
    await request("set_password", { password, old });
    form.reset();
    onSet?.();
    toaster.news(t("password_set"));
  };
  return (
    <Form onSend={send}>
      <input hidden readOnly autocomplete="username" value={me.nick} />
      {me.registered && <PasswordField name="old" />}
      <PasswordField fresh />
      <Button name="set-password" primary label={t("set_password")} />
    </Form>
  );
}

/** Where an operator's link leads somebody who has lost their password. */
export function ResetPage({ code }: { code: string }) {
  const session = useSession();
  const router = useRouter();
  const toaster = useToaster();
  const reset = async ({ password }: Values) => {
    await session.signIn({ reset: code, password });
    router.go("/", "replace");
    toaster.news(t("password_set"));
  };
  return (
    <SectionPage title={t("new_password")}>
      <Section>
        <p>{t("reset_hint")}</p>
        <Form onSend={reset}>
          <PasswordField fresh />
          <Button name="set-password" primary label={t("set_password")} />
        </Form>
      </Section>
    </SectionPage>
  );
}

/** The server has ended the connection on purpose, so the page waits to be asked before it comes back. */
export function GoodbyePage({ code }: { code: Goodbye["code"] }) {
  const catalog = useCatalog();
  return (
    <div class="page">
      <main>
        <Section title={t("goodbye")}>
          <p role="alert">{catalog.phrasebook().say([`error.${code}`, {}])}</p>
          {code !== "banned" && (
            <Button name="come-back" primary label={t("home")} onClick={() => location.assign("/")} />
          )}
        </Section>
      </main>
    </div>
  );
}
