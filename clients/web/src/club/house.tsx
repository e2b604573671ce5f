import { useCatalog, useSession } from "../app/context";
import { ResetLink } from "../chat/lines";
import { showPerson } from "../chat/person";
import { Section, SectionPage } from "../pages/section";
import { keyOf } from "../session/transcript";
import { t } from "../texts/t";
import { Button, Field, Form, WordForm } from "../widgets/form";
import { Switch } from "../widgets/setting";

/** The operator's page. */
export function HousePage() {
  const session = useSession();
  const catalog = useCatalog();
  const about = catalog.about();
  const { people } = session.room ?? {};
  const reset = session.transcript.lines.filter((line) => keyOf(line) === "notice.reset").pop();
  const setRule = (rule: string, value: string) =>
    session.command(`/set ${rule} ${value.trim() || "off"}`).then(catalog.refreshAbout);
  const toggle = (rule: "guests" | "spectators") => ({
    name: rule,
    label: t(`rule.${rule}`),
    value: !about?.[`no_${rule}`],
    onChange: (on: boolean) => setRule(rule, on ? "on" : "off"),
  });
  return (
    <SectionPage title={t("house")} needs="operator">
      {about && (
        <Section>
          <Switch {...toggle("guests")} />
          <Switch {...toggle("spectators")} />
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
        </Section>
      )}
      <Section title={t("people")}>
        <p class="faint">{t("operate_hint")}</p>
        <WordForm name="person" button={t("find")} suggestions={people} onWord={showPerson} />
        <h3>{t("lost_password")}</h3>
        <WordForm name="lost" button={t("make_link")} onWord={(nick) => session.command(`/reset ${nick}`)} />
        {reset && <ResetLink line={reset} />}
      </Section>
    </SectionPage>
  );
}
