import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId, useRef } from "preact/hooks";
import { t } from "../texts/t";
import { Icon, type IconName } from "./icon";
import { useOnce } from "./once";

/** For a field whose word is in no dictionary. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;

interface ButtonProps {
  name: string;
  label: string;
  primary?: boolean;
  /** It looks like a link. */
  link?: boolean;
  icon?: IconName;
  /** The icon stands for the label. */
  iconOnly?: boolean;
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?(): unknown;
}

export function Button({ name, label, primary, link, icon, iconOnly, disabled, onClick }: ButtonProps) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={link ? "link" : `button ${primary ? "primary" : ""}`}
      data-action={name}
      disabled={disabled}
      {...(iconOnly && { "aria-label": label, title: label })}
      onClick={useOnce(onClick)}
    >
      {icon && <Icon name={icon} />}
      {!iconOnly && label}
    </button>
  );
}

export function Field({ label, ...input }: { label: string } & InputHTMLAttributes<HTMLInputElement>) {
  return (
    <label class="nick-field">
      {label}
      <input spellcheck={false} {...input} />
    </label>
  );
}

export type Values = Record<string, string>;

interface FormProps {
  class?: string;
  children: ComponentChildren;
  /** Gets the fields by name, and the `data-action` of the button. */
  onSend(values: Values, form: HTMLFormElement, action?: string): Promise<unknown>;
}

export function Form({ class: kind = "form", onSend, children }: FormProps) {
  const working = useRef(false);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (working.current) return;
    working.current = true;
    const form = event.currentTarget as HTMLFormElement;
    const values = Object.fromEntries(new FormData(form)) as Values;
    void onSend(values, form, event.submitter?.dataset.action).finally(() => {
      working.current = false;
    });
  };
  return (
    <form class={kind} onSubmit={submit}>
      {children}
    </form>
  );
}

interface WordProps {
  name: string;
  label?: string;
  button: string;
  suggestions?: string[];
  onWord(word: string): unknown;
}

/** Asks for a nick or a room's name. */
export function WordForm({ name, label = t("a_nick"), button, suggestions = [], onWord }: WordProps) {
  const list = useId();
  const send = async (values: Values, form: HTMLFormElement) => {
    await onWord(values[name].trim());
    form.reset();
  };
  return (
    <Form class="field" onSend={send}>
      <input
        {...VERBATIM}
        name={name}
        required
        list={list}
        maxLength={40}
        aria-label={label}
        placeholder={label}
      />
      <datalist id={list}>
        {suggestions.map((word) => (
          <option key={word} value={word} />
        ))}
      </datalist>
      <Button name={name} label={button} />
    </Form>
  );
}
