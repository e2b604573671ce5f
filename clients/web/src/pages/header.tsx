import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { session } from "../session";
import { changeSettings, type Settings, settings } from "../settings";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { Tool } from "../widgets/icon";
import { NickField } from "./joining";

export function Header({ title, children }: { title?: string; children?: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    document.title = title ? `${title} · Spieltisch` : "Spieltisch";
  }, [title]);
  const home = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    session.go("/");
  };
  return (
    <header>
      <a href="/" class="brand" aria-label={t("home")} title={t("home")} onClick={home}>
        <img src="/icon.svg" alt="" width="36" height="36" />
      </a>
      <h1>{title ?? "Spieltisch"}</h1>
      {children}
      <Tool name="settings" icon="sliders" label={t("settings")} onClick={() => setOpen(true)} />
      {open && <SettingsDialog onClose={() => setOpen(false)} />}
    </header>
  );
}

function SettingsDialog({ onClose }: { onClose(): void }) {
  const [nick, setNick] = useState(session.nick ?? "");
  const change = (changed: Partial<Settings>) => {
    changeSettings(changed);
    session.onChange();
  };
  const save = (event: Event) => {
    event.preventDefault();
    void session.attempt(() => session.chooseNick(nick.trim()).then(onClose));
  };
  return (
    <Dialog title={t("settings")} onClose={onClose}>
      <form class="field" onSubmit={save}>
        <NickField nick={nick} onInput={setNick} />
        <button type="submit" class="button" data-action="save">
          {t("save")}
        </button>
      </form>
      <label class="option">
        {t("language")}
        <select
          name="language"
          value={settings.language}
          onChange={(event) => change({ language: event.currentTarget.value as Settings["language"] })}
        >
          <option value="en" lang="en">
            English
          </option>
          <option value="de" lang="de">
            Deutsch
          </option>
        </select>
      </label>
      <label class="option">
        {t("theme")}
        <select
          name="theme"
          value={settings.theme}
          onChange={(event) => change({ theme: event.currentTarget.value as Settings["theme"] })}
        >
          {(["auto", "light", "dark"] as const).map((theme) => (
            <option key={theme} value={theme}>
              {t(`theme.${theme}`)}
            </option>
          ))}
        </select>
      </label>
      <label class="option">
        {t("sound")}
        <input
          type="checkbox"
          checked={settings.sound}
          onChange={(event) => change({ sound: event.currentTarget.checked })}
        />
      </label>
    </Dialog>
  );
}
