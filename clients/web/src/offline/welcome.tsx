import { useEffect, useState } from "preact/hooks";
import type { Files } from "../engine/files";
import { canKeep, hasKept, keepAll, wantsKeeping } from "../engine/keeping";
import { t } from "../texts/t";
import { Button } from "../widgets/form";

/** A share while the games are being kept. */
type Keeping = "not_yet" | "kept" | "failed" | number;

/** Keeps all games once a table has needed the engine anyway, or the page is installed, or it has kept them before. */
export function useKeeping(files: Files, atTable: boolean): [Keeping, () => void] {
  const [state, setState] = useState<Keeping>("not_yet");
  const keep = () => {
    if (!canKeep() || state === "kept" || typeof state === "number") return;
    setState(0);
    keepAll(files, (share) => setState(Math.floor(share * 20) / 20)).then(
      () => setState("kept"),
      async () => setState((await hasKept(files.base)) ? "kept" : "failed"),
    );
  };
  useEffect(() => {
    void wantsKeeping(files.base).then((wanted) => (wanted || atTable) && keep());
    addEventListener("appinstalled", keep);
    return () => removeEventListener("appinstalled", keep);
  }, [atTable]);
  return [state, keep];
}

export function Welcome({ files, state, onKeep }: { files: Files; state: Keeping; onKeep(): void }) {
  return (
    <>
      <p>{t(files.index.relay ? "offline.pitch_with_links" : "offline.pitch")}</p>
      <div class="links keeping" data-keeping={typeof state === "number" ? "busy" : state}>
        {!canKeep() ? (
          <small>{t("offline.needs_https")}</small>
        ) : typeof state === "number" ? (
          <progress value={state} aria-label={t("offline.keep")} />
        ) : state === "kept" ? (
          <small>{t("offline.kept")}</small>
        ) : (
          <Button
            name="keep"
            link
            label={t(`offline.keep${state === "failed" ? "_again" : ""}`)}
            onClick={onKeep}
          />
        )}
        {files.index.relay === undefined && <a href="./">{t("offline.to_server")}</a>}
      </div>
    </>
  );
}
