import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Holding, RENEW_MS } from "../input/holding";
import { isOutOfSight, listenToPad } from "../input/steering";
import { spaced } from "../scene/nodes";
import type { PanelOf, SceneNode } from "../scene/types";
import { timing } from "../timing";
import type { SceneContext } from "./context";

interface Props {
  pad: PanelOf<"pad">;
  scene: SceneContext;
  hold(keys: string[], lease: number): void;
}

const arrowKey = (node: SceneNode) => spaced(node.key).find((key) => key.startsWith("Arrow"));

/** The keys of a real-time game: a cross for one thumb, and the other buttons for the other. */
export function Pad({ pad, scene, hold }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const latest = useRef(pad);
  latest.current = pad;
  const [held, setHeld] = useState<string[]>([]);

  useLayoutEffect(() => {
    const listening = new AbortController();
    // A player who cannot see the game is away, so the lease ends at once.
    const send = (keys: string[]) => hold(keys, isOutOfSight() ? 1 : timing("lease"));
    const holding = new Holding((keys) => {
      send(keys);
      setHeld(keys);
    });
    listenToPad(root.current as HTMLElement, () => latest.current, holding, listening.signal);
    const renewing = setInterval(() => send(holding.keys), RENEW_MS);
    return () => {
      listening.abort();
      clearInterval(renewing);
      hold([], 0);
    };
  }, []);

  const button = (node: SceneNode) => (
    <button
      key={node.id}
      type="button"
      class="button"
      style={{ gridArea: arrowKey(node) }}
      data-key={node.token}
      data-held={held.includes(node.token ?? "") ? "" : undefined}
      aria-label={node.label && scene.say(node.label)}
      title={spaced(node.key).join(" / ")}
    >
      {node.is === "button" && scene.say(node.text)}
    </button>
  );
  const nodes = pad.nodes ?? [];
  return (
    <div class="pad" data-panel={pad.id} data-swipe={pad.swipe ? "" : undefined} ref={root}>
      {nodes.some(arrowKey) && <div class="cross">{nodes.filter(arrowKey).map(button)}</div>}
      {nodes.filter((node) => !arrowKey(node)).map(button)}
    </div>
  );
}
