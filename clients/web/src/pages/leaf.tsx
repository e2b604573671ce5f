import type { ComponentChildren } from "preact";
import { EntryForm } from "../account/identity";
import { session } from "../session";
import { t } from "../texts/t";
import { Header } from "./header";

interface Props {
  title: string;
  /** Who may see it. Anybody else is asked to sign in, or told that it is not for them. */
  needs?: "player" | "organiser" | "operator";
  wide?: boolean;
  children: ComponentChildren;
}

/** A page of one or more leaves of paper. */
export function LeafPage({ title, needs, wide, children }: Props) {
  const stranger = needs && !session.nick;
  const barred = needs && !stranger && !session.hasRole(needs);
  return (
    <div class={`page leaves ${wide && !stranger && !barred ? "wide" : ""}`}>
      <Header title={title} />
      <main>
        {stranger ? (
          <Leaf title={t("who_are_you")}>
            <EntryForm first="sign_in" />
          </Leaf>
        ) : barred ? (
          <Leaf>{session.phrasebook().say([`error.not_${needs}`, {}])}</Leaf>
        ) : (
          children
        )}
      </main>
    </div>
  );
}

export function Leaf({ title, children }: { title?: string; children: ComponentChildren }) {
  return (
    <section class="leaf paper">
      {title && <h2>{title}</h2>}
      {children}
    </section>
  );
}
