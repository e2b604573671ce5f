import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId, useRef } from "preact/hooks";
import { session } from "../session";

interface ButtonProps {
  name: string;
  label: string;
  primary?: boolean;
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?(): unknown;
}

export function Button({ name, label, primary, disabled, onClick }: ButtonProps) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${primary ? "primary" : ""}`}
      data-action={name}
      disabled={disabled}
      onClick={onClick && (() => onClick())}
    >
      {label}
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
  /** Gets the fields by name, and the `data-action` of the button. A refusal is shown. */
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
    void session
      .attempt(() => onSend(values, form, event.submitter?.dataset.action))
      .finally(() => {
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
  label: string;
  button: string;
  suggestions?: string[];
  onWord(word: string): unknown;
}

/** Asks for a nick or a room's name. */
export function WordForm({ name, label, button, suggestions = [], onWord }: WordProps) {
  const list = useId();
  const send = async (values: Values, form: HTMLFormElement) => {
    await onWord(values[name].trim());
    form.reset();
  };
  return (
    <Form class="field" onSend={send}>
      <input
        name={name}
        required
        list={list}
        maxLength={40}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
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

interface SwitchProps {
  name: string;
  label: string;
  on: boolean;
  onChange(on: boolean): unknown;
}

export function Switch({ name, label, on, onChange }: SwitchProps) {
  return (
    <label class="option">
      {label}
      <input
        name={name}
        type="checkbox"
        checked={on}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}
