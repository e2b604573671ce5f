import { useRef } from "preact/hooks";
import { session } from "../session";
import { t } from "../texts/t";

/** The table's link. Over plain HTTP browsers have neither the clipboard nor sharing. */
export function Invitation({ table, title }: { table: string; title: string }) {
  const field = useRef<HTMLInputElement>(null);
  const url = `${location.origin}/t/${table}`;
  const copy = async () => {
    let copied = true;
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      field.current?.select();
      copied = document.execCommand("copy");
    }
    session.toast(t(copied ? "copied" : "copy_yourself"), "news");
  };
  const share = () =>
    navigator.share({ title, url }).catch((error) => (error.name === "AbortError" ? undefined : copy()));
  return (
    <div class="invitation">
      <p>{t("link_hint")}</p>
      <div class="field">
        <input
          ref={field}
          name="link"
          readOnly
          value={url}
          aria-label={t("link")}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="button" data-action="copy" onClick={copy}>
          {t("copy")}
        </button>
        {"share" in navigator && (
          <button type="button" class="button" onClick={share}>
            {t("share")}
          </button>
        )}
      </div>
    </div>
  );
}
