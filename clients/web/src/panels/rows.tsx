/** The panels that lay their nodes out by themselves, in a row: hands and bars. */

import { ink } from "../draw/palette";
import { isUsable, spaced } from "../scene/nodes";
import { placeCardsInHand, placeInRow, placePiecesInHand, type Strip } from "../scene/placing";
import type { NodeOf, PanelOf, SceneNode } from "../scene/types";
import { t } from "../texts/t";
import { Button } from "../widgets/form";
import { Icon } from "../widgets/icon";
import { useSize } from "../widgets/size";
import { useClock } from "../widgets/time";
import { chosenWords } from "./confirmation";
import type { Drawn } from "./context";
import { handle, type SceneContext } from "./context";
import { Drawing } from "./drawing";
import { WordInput } from "./field";
import { useSteadyHeight } from "./steady";

const isWorded = (node: SceneNode) => ["text", "button", "input", "clock"].includes(node.is);
const isDrawn = (node: SceneNode) => !isWorded(node) && node.is !== "sound";

function StripView({ strip, scene }: { strip: Strip; scene: SceneContext }) {
  return (
    <svg class="strip" data-surface role="none" width={strip.width} height={strip.height}>
      <Drawing items={strip.items} scene={scene} />
    </svg>
  );
}

/** Words stand as they are, and each run of drawn nodes between them shares one drawing. */
export function Row({
  nodes = [],
  height,
  room,
  scene,
}: Drawn<{ nodes?: SceneNode[]; height: number; room: number }>) {
  const runs: SceneNode[][] = [];
  for (const node of nodes.filter((node) => node.is !== "sound")) {
    const run = runs.at(-1);
    if (run && isDrawn(node) && isDrawn(run[0])) run.push(node);
    else runs.push([node]);
  }
  return (
    <>
      {runs.map((run, index) =>
        isDrawn(run[0]) ? (
          <StripView key={`run ${index}`} strip={placeInRow(run, height, room)} scene={scene} />
        ) : (
          <Worded key={run[0].id} node={run[0]} scene={scene} />
        ),
      )}
    </>
  );
}

function Worded({ node, scene }: { node: SceneNode; scene: SceneContext }) {
  if (node.is === "input") return <WordInput node={node} scene={scene} />;
  if (node.is === "clock") return <Clock node={node} scene={scene} />;
  if (node.is !== "button" && node.is !== "text") return null;
  const label = node.label && scene.say(node.label);
  if (node.is === "text" && !isUsable(node)) {
    return (
      <span
        class="caption"
        data-mark={node.mark}
        {...(label && { role: "img", "aria-label": label })}
        style={{ color: ink(node.tone) }}
      >
        {scene.say(node.text)}
      </span>
    );
  }
  const use = handle(node, scene.controls);
  const isSwitch = node.is === "button" && node.on !== undefined;
  return (
    <button
      type="button"
      class="button"
      disabled={!use && !node.key}
      data-mark={node.mark}
      aria-label={label}
      title={node.key && spaced(node.key)[0]}
      {...use}
    >
      {isSwitch && <span class="switch" data-on={use?.["aria-pressed"] || node.on ? "" : undefined} />}
      {node.tone && <span class="swatch" style={{ background: `var(--${node.tone})` }} />}
      {scene.say(node.text)}
    </button>
  );
}

function Clock({ node, scene }: { node: NodeOf<"clock">; scene: SceneContext }) {
  return (
    <span
      class="caption clock"
      role="timer"
      aria-label={node.label && scene.say(node.label)}
      style={{ color: ink(node.tone) }}
    >
      <Icon name="clock" />
      {useClock(node, scene.now)}
    </span>
  );
}

export function Bar({ bar, scene }: { bar: PanelOf<"bar">; scene: SceneContext }) {
  return (
    <div class="bar" data-panel={bar.id}>
      <Row nodes={bar.nodes} height={46} room={340} scene={scene} />
    </div>
  );
}

/** Buttons for the tokens that no node has, and to make or drop the move that is chosen. */
export function Prompts({ scene, name }: Drawn<{ name(token: string): string }>) {
  const { controls } = scene;
  if (!controls) return null;
  const tokens = controls.spareTokens;
  return (
    <div class={`bar prompts ${tokens.length > 8 ? "many" : ""}`}>
      {tokens.map((token) => (
        <button
          key={token}
          type="button"
          class="button"
          data-token={token}
          data-lit=""
          onClick={() => controls.pressSpare(token)}
        >
          {name(token)}
        </button>
      ))}
      {controls.needsField && (
        <WordInput node={{ is: "input", id: "spare field", text: t("word") }} scene={scene} />
      )}
      {controls.confirmable && (
        <Button
          name="confirm"
          primary
          icon="check"
          label={chosenWords(controls, scene.say, name) || t("confirm")}
          onClick={() => controls.confirm()}
        />
      )}
      {controls.chosen.length > (controls.rules.sticky ? 1 : 0) && (
        <Button name="clear" icon="close" iconOnly label={t("cancel")} onClick={() => controls.clear()} />
      )}
    </div>
  );
}

export function Hand({ hand, scene, height }: Drawn<{ hand: PanelOf<"hand">; height: number }>) {
  const [ref, { width }] = useSize<HTMLDivElement>();
  const nodes = hand.nodes ?? [];
  const drawn = nodes.filter(isDrawn);
  const cards = drawn.some((node) => node.is === "card" || node.is === "pile");
  const strip = cards ? placeCardsInHand(drawn, width, height) : placePiecesInHand(drawn, width, height);
  // A hand that empties keeps its room, so that the boards do not jump.
  const kept = useSteadyHeight(drawn.length && width ? strip.height : 0, width + height);
  const lit = drawn.filter((node) => scene.controls?.isLit(node)).length;
  const mood = lit === drawn.length && lit > 3 ? "subtle" : lit > 0 ? "choosing" : "";
  return (
    <div
      class={`hand ${mood}`}
      data-panel={hand.id}
      role="group"
      aria-label={scene.say(hand.title) || t("hand")}
      ref={ref}
    >
      {(hand.title || nodes.some(isWorded)) && (
        <div class="bar">
          {hand.title && <span class="title">{scene.say(hand.title)}</span>}
          <Row nodes={nodes.filter(isWorded)} height={0} room={0} scene={scene} />
        </div>
      )}
      {width > 0 && <StripView strip={{ ...strip, height: kept }} scene={scene} />}
    </div>
  );
}
