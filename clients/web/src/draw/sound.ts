import type { NodeOf } from "../scene/types";
import { settings } from "../settings";
import { type Assets, loaded } from "./assets";

let audio: AudioContext | undefined;

/** Browsers let a page make sounds only after a touch or a key. */
export function allowSoundOnGesture(signal: AbortSignal): void {
  const wake = () => {
    if (audio && audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { signal, capture: true });
}

export function play({ tones = [], wave = "sine", asset }: NodeOf<"sound">, assets: Assets): void {
  if (!settings.sound) return;
  const file = asset && loaded.get(assets[asset]);
  if (file instanceof HTMLAudioElement) {
    file.currentTime = 0;
    file.play().catch(() => {});
  }
  if (!tones.length) return;
  audio ??= new AudioContext();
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
