import { say } from "../chat/commands";
import { ResetLink } from "../chat/lines";
import { showPerson } from "../chat/person";
import { keyOf } from "../chat/transcript";
import { Leaf, LeafPage } from "../pages/leaf";
import { session } from "../session";
import { t } from "../texts/t";
import { Button, Field, Form, Switch, WordForm } from "../widgets/form";

async function setRule(rule: string, value: string): Promise<void> {
  await say(`/set ${rule} ${value.trim() || "off"}`);
  session.forgetAbout();
}

/** The operator's page. */
export function HousePage() {
  const about = session.about();
  const { people } = session.room ?? {};
  const reset = session.transcript.lines.filter((line) => keyOf(line) === "notice.reset").pop();
  const toggle = (rule: string) => (on: boolean) => session.attempt(() => setRule(rule, on ? "on" : "off"));
  return (
    <LeafPage title={t("house")} needs="operator">
      {about && (
        <Leaf>
          <Switch name="guests" label={t("rule.guests")} on={!about.no_guests} onChange={toggle("guests")} />
          <Switch
            name="spectators"
            label={t("rule.spectators")}
            on={!about.no_spectators}
            onChange={toggle("spectators")}
          />
          <Form class="field" onSend={({ invitation }) => setRule("invitation", invitation)}>
            <Field
              label={t("invitation_code")}
              name="invitation"
              maxLength={64}
              autocomplete="off"
              placeholder={t(about.needs_invitation ? "code_set" : "code_unset")}
            />
            <Button name="set-invitation" label={t("save")} />
          </Form>
          {(["imprint", "privacy"] as const).map((rule) => (
            <Form key={rule} class="field" onSend={(values) => setRule(rule, values[rule])}>
              <Field
                label={t(rule)}
                name={rule}
                type="url"
                placeholder="https://"
                defaultValue={about[rule]}
              />
              <Button name={`set-${rule}`} label={t("save")} />
            </Form>
          ))}
          <p class="faint">{t("rule_off")}</p>
        </Leaf>
      )}
      <Leaf title={t("people")}>
        <p class="faint">{t("operate_hint")}</p>
        <WordForm
          name="person"
          label={t("a_nick")}
          button={t("find")}
          suggestions={people}
          onWord={showPerson}
        />
        <h3>{t("lost_password")}</h3>
        <WordForm
          name="lost"
          label={t("a_nick")}
          button={t("make_link")}
          onWord={(nick) => say(`/reset ${nick}`)}
        />
        {reset && <ResetLink line={reset} />}
      </Leaf>
    </LeafPage>
  );
}
