import { showHelp } from "../chat/commands";
import { session } from "../session";
import { changeSettings, type Settings, settings } from "../settings";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { Switch } from "../widgets/form";
import { Choices, closeMenu, type Item, showMenu } from "../widgets/menu";
import { Choice } from "./options";

const LANGUAGES = { en: "English", de: "Deutsch" };

export const showSettings = () => showMenu(() => <SettingsMenu />);

/** The pages beside the games, as far as they are for this person. */
export function places(): [path: string, label: string][] {
  const all: ([string, string] | false)[] = [
    ["/leaderboards", t("leaderboards")],
    Boolean(session.nick) && ["/matches", t("matches")],
    ["/account", t(session.nick ? "account" : "sign_in")],
    session.hasRole("organiser") && ["/evening", t("evening")],
    session.hasRole("operator") && ["/house", t("house")],
  ];
  return all.filter((place) => place !== false);
}

export function LegalLinks() {
  const about = session.about();
  if (!about?.imprint && !about?.privacy) return null;
  return (
    <p class="links legal">
      {(["imprint", "privacy"] as const).map(
        (page) =>
          about[page] && (
            <a key={page} href={about[page]} target="_blank" rel="noreferrer">
              {t(page)}
            </a>
          ),
      )}
    </p>
  );
}

function SettingsMenu() {
  const change = (changed: Partial<Settings>) => {
    changeSettings(changed);
    session.onChange();
  };
  const pages = places().map(([path, label]): Item => [path.slice(1), label, () => session.visit(path)]);
  return (
    <Dialog title={t("settings")} onClose={closeMenu}>
      <div>
        <Choice
          name="language"
          title={t("language")}
          choices={["en", "de"] as const}
          value={settings.language}
          word={(language) => LANGUAGES[language]}
          onChange={(language) => change({ language })}
        />
        <Choice
          name="theme"
          title={t("theme")}
          choices={["auto", "light", "dark"] as const}
          value={settings.theme}
          word={(theme) => t(`theme.${theme}`)}
          onChange={(theme) => change({ theme })}
        />
        <Switch name="sound" label={t("sound")} on={settings.sound} onChange={(sound) => change({ sound })} />
        {settings.sound && (
          <Switch
            name="turn-sound"
            label={t("turn_sound")}
            on={settings.turnSound}
            onChange={(turnSound) => change({ turnSound })}
          />
        )}
        <Switch
          name="turn-title"
          label={t("turn_title")}
          on={settings.turnTitle}
          onChange={(turnTitle) => change({ turnTitle })}
        />
      </div>
      {!session.table?.peer && (
        <Choices items={[...pages, session.nick && ["help", t("cmd.help"), showHelp]]} />
      )}
      <LegalLinks />
    </Dialog>
  );
}
