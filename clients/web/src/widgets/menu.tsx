/** The one dialog that any part of the page may open over the rest. */
import { type ComponentChildren, Fragment } from "preact";
import { session } from "../session";
import { t } from "../texts/t";
import { Dialog } from "./dialog";
import { Button } from "./form";

let shown: (() => ComponentChildren) | undefined;
let serial = 0;

export function showMenu(draw?: () => ComponentChildren): void {
  shown = draw;
  serial++;
  session.onChange();
}

export function closeMenu(): void {
  // Only a dialog that is closed, and not just removed, gives the focus back.
  const dialog = document.querySelector<HTMLDialogElement>(".menu > dialog");
  dialog?.close();
  showMenu();
}

export function Menu() {
  return (
    <div class="menu">
      <Fragment key={serial}>{shown?.()}</Fragment>
    </div>
  );
}

export type Item = [name: string, label: string, run: () => unknown];

/** Buttons that close the menu and act. What is not an item is left out, so that conditions read well. */
export function Choices({ items }: { items: (Item | false | "" | 0 | null | undefined)[] }) {
  const choose = (run: Item[2]) => {
    closeMenu();
    run();
  };
  return (
    <div class="choices">
      {(items.filter(Boolean) as Item[]).map(([name, label, run]) => (
        <Button key={name} name={name} label={label} onClick={() => choose(run)} />
      ))}
    </div>
  );
}

/** Asks before a step that cannot be taken back. */
export function askFirst(deed: string, question: string, run: () => unknown): void {
  showMenu(() => (
    <Dialog title={deed} onClose={closeMenu}>
      <p>{question}</p>
      <Choices
        items={[
          ["cancel", t("cancel"), () => {}],
          ["sure", deed, run],
        ]}
      />
    </Dialog>
  ));
}
