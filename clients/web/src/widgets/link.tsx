import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { addressOf } from "../app/address";
import { useRouter, useToaster } from "../app/context";
import { t } from "../texts/t";
import { Button } from "./form";

/** A link to one of the page's own paths. */
export function Link({ to, children, ...rest }: { to: string; class?: string; children: ComponentChildren }) {
  const router = useRouter();
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    router.visit(to);
  };
  return (
    <a href={addressOf(to)} {...rest} onClick={follow}>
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

const isLocal = (url: string) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

/** A link to pass on. Over plain HTTP browsers have neither the clipboard nor sharing. */
export function LinkField({ name, label, url, title, whole }: Props) {
  const toaster = useToaster();
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const Box = whole ? "textarea" : "input";
  const select = () => field.current?.select();
  const copy = async () => {
    let copied = true;
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      select();
      copied = document.execCommand("copy");
    }
    toaster.news(t(copied ? "copied" : "copy_yourself"));
  };
  const share = () =>
    navigator.share({ title, url }).catch((error) => (error.name === "AbortError" ? undefined : copy()));
  return (
    <>
      <div class="field">
        <Box ref={field} name={name} readOnly value={url} aria-label={label} onFocus={select} />
        <Button name="copy" label={t("copy")} onClick={copy} />
        {title && "share" in navigator && <Button name="share" label={t("share")} onClick={share} />}
      </div>
      {title && isLocal(url) && <small class="faint">{t("local_link")}</small>}
    </>
  );
}
