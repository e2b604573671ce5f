import { useState } from "preact/hooks";
import type { NodeOf } from "../scene/types";
import { t } from "../texts/t";
import { Icon } from "../widgets/icon";
import type { Surroundings } from "./surroundings";

export function Field({ node, scene: { say, controls } }: { node: NodeOf<"input">; scene: Surroundings }) {
  const [word, setWord] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    if (!word.trim()) return;
    controls?.type(node, word);
    setWord("");
  };
  return (
    <form class="field" data-field={node.token ?? ""} onSubmit={submit}>
      <input
        value={word}
        onInput={(event) => setWord(event.currentTarget.value)}
        placeholder={say(node.text)}
        aria-label={say(node.label ?? node.text)}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
      <button type="submit" class="button" aria-label={t("send")}>
        <Icon name="check" />
      </button>
    </form>
  );
}
