import { Component, type ComponentChildren, createRef } from "preact";
import { preload } from "../draw/assets";
import { play } from "../draw/sound";
import type { Controls } from "../input/controls";
import { Keyboard } from "../input/keyboard";
import { listenToPointer } from "../input/pointer";
import type { SceneContext } from "../panels/context";
import { Motion } from "../panels/motion";
import { Ticking } from "../panels/ticking";
import type { SceneNode } from "../scene/types";
import { reducedMotion } from "../settings";
import type { Frame } from "../wire/playback";

interface Props {
  frame: Frame;
  controls: Controls;
  scene: SceneContext;
  /** A move waits for its answer. */
  busy: boolean;
  offline: boolean;
  children: ComponentChildren;
}

/** Holds all panels, and gives them what spans them: gestures, keys, motion and sound. */
export class Stage extends Component<Props> {
  private root = createRef<HTMLDivElement>();
  private listening = new AbortController();
  private motion = new Motion();
  private ticking = new Ticking();
  private keyboard?: Keyboard;
  private shown = new Map<string, SceneNode>();
  private moving = false;

  componentDidMount() {
    const { controls, scene } = this.props;
    const root = this.root.current as HTMLElement;
    const { signal } = this.listening;
    listenToPointer(root, controls, signal);
    this.keyboard = new Keyboard(root, controls, () => this.props.busy);
    this.keyboard.listen(signal);
    this.shown = controls.nodes;
    preload(scene.assets);
    // Boards and hands are drawn only once they have been measured.
    requestAnimationFrame(() => this.keyboard?.placeTabStops());
  }

  getSnapshotBeforeUpdate() {
    const { controls, frame } = this.props;
    this.moving = controls.nodes !== this.shown && !frame.state.reset && !reducedMotion() && !document.hidden;
    if (this.moving && !frame.state.tick) this.motion.look(this.root.current as HTMLElement, this.shown);
    return null;
  }

  componentDidUpdate() {
    const { controls, frame, scene } = this.props;
    const root = this.root.current as HTMLElement;
    if (this.moving && frame.state.tick)
      this.ticking.glide(root, this.shown, controls.nodes, frame.state.tick);
    else if (this.moving) this.motion.glide(root, controls.nodes, frame.ms);
    if (controls.nodes !== this.shown && !frame.state.reset) {
      for (const [id, node] of controls.nodes)
        if (node.is === "sound" && !this.shown.has(id)) play(node, scene.assets);
    }
    this.shown = controls.nodes;
    this.keyboard?.placeTabStops();
    this.keyboard?.keepFocus();
    if (!this.props.busy && frame.ms === undefined) controls.settled();
  }

  componentWillUnmount() {
    this.listening.abort();
  }

  render({ frame, controls, busy, offline, children }: Props) {
    const waiting = busy || offline || frame.ms !== undefined;
    return (
      <div
        class="stage"
        ref={this.root}
        data-busy={waiting ? "" : undefined}
        data-path={controls.path.join(" ")}
        data-prompt={frame.state.prompt ?? 0}
      >
        {children}
      </div>
    );
  }
}
