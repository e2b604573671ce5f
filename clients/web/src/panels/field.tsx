import { useState } from "preact/hooks";
import type { NodeOf } from "../scene/types";
import { t } from "../texts/t";
import { Button, VERBATIM } from "../widgets/form";
import type { SceneContext } from "./context";

export function WordInput({
  node,
  scene: { say, controls },
}: {
  node: NodeOf<"input">;
  scene: SceneContext;
}) {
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
        {...VERBATIM}
      />
      <Button name="submit-word" icon="check" iconOnly label={t("send")} />
    </form>
  );
}
