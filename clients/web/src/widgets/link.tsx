import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { session } from "../session";
import { t } from "../texts/t";
import { Button } from "./form";

/** A link to one of the page's own paths. */
export function Link({
  to,
  class: kind,
  children,
}: {
  to: string;
  class?: string;
  children: ComponentChildren;
}) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    session.visit(to);
  };
  return (
    <a href={to} class={kind} onClick={follow}>
      {children}
    </a>
  );
}

interface Props {
  name: string;
  label: string;
  url: string;
  /** With a title, the link can be shared too. */
  title?: string;
  /** It is shown in full, on as many lines as that takes. */
  whole?: boolean;
}

/** A link to pass on. Over plain HTTP browsers have neither the clipboard nor sharing. */
export function LinkField({ name, label, url, title, whole }: Props) {
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const Box = whole ? "textarea" : "input";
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
    <div class="field">
      <Box
        ref={field}
        name={name}
        readOnly
        value={url}
        aria-label={label}
        onFocus={() => field.current?.select()}
      />
      <Button name="copy" label={t("copy")} onClick={copy} />
      {title && "share" in navigator && <Button name="share" label={t("share")} onClick={share} />}
    </div>
  );
}
