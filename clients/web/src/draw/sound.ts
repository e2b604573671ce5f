import type { NodeOf } from "../scene/types";
import { settings } from "../settings";
import type { Assets } from "./assets";

let audio: AudioContext | undefined;

/** iOS starts sound only within a tap or a key, and suspends it whenever the page is in the background. */
export function allowSoundOnGesture(): void {
  const wake = () => {
    if (!settings.sound) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const gesture of ["touchend", "click", "keydown"]) addEventListener(gesture, wake, { capture: true });
}

/** A file goes through the context too: iOS would want a tap for each audio element. */
async function playFile(context: AudioContext, url: string): Promise<void> {
  const buffer = await context.decodeAudioData(await (await fetch(url)).arrayBuffer());
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}

export function play({ tones = [], wave = "sine", asset }: NodeOf<"sound">, assets: Assets): void {
  // A context that is suspended would save the sounds up, and play them all at the next tap.
  if (!settings.sound || audio?.state !== "running") return;
  if (asset && assets[asset]) playFile(audio, assets[asset]).catch(() => {});
  let at = audio.currentTime;
  for (const [hertz, seconds] of tones) {
    if (hertz > 0 && seconds > 0) {
      const loudness = new GainNode(audio, { gain: 0 });
      loudness.gain.setValueAtTime(0, at);
      const peak = wave === "square" || wave === "sawtooth" ? 0.07 : 0.22;
      loudness.gain.linearRampToValueAtTime(peak, at + Math.min(0.01, seconds / 2));
      loudness.gain.exponentialRampToValueAtTime(0.005, at + seconds);
      const source =
        wave === "noise" ? noise(audio) : new OscillatorNode(audio, { type: wave, frequency: hertz });
      const shaped =
        wave === "noise"
          ? source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz }))
          : source;
      shaped.connect(loudness).connect(audio.destination);
      source.start(at);
      source.stop(at + seconds);
    }
    at += seconds;
  }
}

function noise(context: AudioContext): AudioBufferSourceNode {
  const buffer = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
  buffer.getChannelData(0).set(Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
  return new AudioBufferSourceNode(context, { buffer, loop: true });
}
