import { command } from "../chat/commands";
import { Leaf, LeafPage } from "../pages/leaf";
import { session } from "../session";
import { t } from "../texts/t";
import { useAnswer } from "../widgets/answer";
import { Dialog } from "../widgets/dialog";
import { Button, Form, type Values } from "../widgets/form";
import { askFirst, closeMenu, showMenu } from "../widgets/menu";
import { dayAndTime } from "../widgets/time";
import type { Device, Me } from "../wire/lobby";
import { NickField, PasswordField } from "./identity";

export function AccountPage() {
  return (
    <LeafPage title={t("account")} needs="player">
      {session.me && <Account me={session.me} />}
    </LeafPage>
  );
}

function Account({ me }: { me: Me }) {
  const [devices, refresh] = useAnswer<Device[]>("devices");
  const rename = async ({ nick }: Values) => {
    await session.request("rename", { nick: nick.trim() });
    session.toast(t("saved"), "news");
  };
  const setPassword = async ({ password, old }: Values, form: HTMLFormElement) => {
    await session.request("set_password", { password, old });
    form.reset();
    refresh();
    session.toast(t("password_set"), "news");
  };
  const revoke = (device?: string) =>
    session.attempt(() => session.request("revoke", { device }).then(refresh));
  const signOut = () => (me.registered ? revoke() : askFirst(t("sign_out"), t("sign_out_guest"), revoke));
  return (
    <>
      <Leaf>
        <Form class="field" onSend={rename}>
          <NickField key={me.nick} nick={me.nick} />
          <Button name="save" label={t("save")} />
        </Form>
        <h2>{t("password")}</h2>
        <p class="faint">{t(me.registered ? "password_change" : "password_why")}</p>
        <Form onSend={setPassword}>
          <input hidden readOnly autocomplete="username" value={me.nick} />
          {me.registered && <PasswordField name="old" />}
          <PasswordField fresh />
          <Button name="set-password" primary label={t("set_password")} />
        </Form>
      </Leaf>
      <Leaf title={t("devices")}>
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
        {me.ignored?.length ? (
          <>
            <h2>{t("ignored")}</h2>
            <ul class="rows">
              {me.ignored.map((nick) => (
                <li key={nick}>
                  <bdi>{nick}</bdi>
                  <Button
                    name="unignore"
                    label={t("cmd.unignore")}
                    onClick={() => command(`/unignore ${nick}`)}
                  />
                </li>
              ))}
            </ul>
          </>
        ) : null}
        <div class="links">
          {!me.registered && (
            <button
              type="button"
              class="link"
              data-action="switch"
              onClick={() => showMenu(() => <Switch />)}
            >
              {t("switch_account")}
            </button>
          )}
          <button
            type="button"
            class="link"
            data-action="delete"
            onClick={() => showMenu(() => <Deletion />)}
          >
            {t("delete_account")}
          </button>
        </div>
      </Leaf>
    </>
  );
}

function Switch() {
  return (
    <Dialog title={t("sign_in")} onClose={closeMenu}>
      <p>{t("sign_out_guest")}</p>
      <Form onSend={({ nick, password }) => session.signIn({ nick: nick.trim(), password })}>
        <NickField />
        <PasswordField />
        <Button name="enter" primary label={t("sign_in")} />
      </Form>
    </Dialog>
  );
}

function Deletion() {
  return (
    <Dialog title={t("delete_account")} onClose={closeMenu}>
      <p>{t("delete_question")}</p>
      <Form onSend={({ password }) => session.request("delete_account", { password })}>
        {session.me?.registered && <PasswordField />}
        <Button name="sure" primary label={t("delete_account")} />
      </Form>
    </Dialog>
  );
}

/** Where an operator's link leads somebody who has lost their password. */
export function ResetPage({ code }: { code: string }) {
  const reset = async ({ password }: Values) => {
    await session.signIn({ reset: code, password });
    session.go("/", "replace");
    session.toast(t("password_set"), "news");
  };
  return (
    <LeafPage title={t("new_password")}>
      <Leaf>
        <p>{t("reset_hint")}</p>
        <Form onSend={reset}>
          <PasswordField fresh />
          <Button name="set-password" primary label={t("set_password")} />
        </Form>
      </Leaf>
    </LeafPage>
  );
}

/** The server has ended the connection on purpose, so the page waits to be asked before it comes back. */
export function FarewellPage() {
  return (
    <div class="page">
      <main>
        <Leaf title={t("goodbye")}>
          <p role="alert">{session.phrasebook().say([`error.${session.farewell}`, {}])}</p>
          {session.farewell !== "banned" && (
            <Button name="come-back" primary label={t("home")} onClick={() => location.assign("/")} />
          )}
        </Leaf>
      </main>
    </div>
  );
}
