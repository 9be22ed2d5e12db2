import { ROW_RATE } from "../../src/audio/features.js";
import { AudioFrontEnd } from "../../src/audio/front-end.js";
import { Random } from "../../src/core/random.js";
import { newWasm } from "../support/wasm.js";

export const wasm = newWasm();

export function noise(count, seed = 1) {
  const random = new Random(seed);
  return Float32Array.from({ length: count }, () => random.uniform(-0.5, 0.5));
}

export const sampled = (wave, sampleRate, seconds, start = 0) =>
  Float32Array.from({ length: Math.round(sampleRate * seconds) }, (_, i) => wave(start + i / sampleRate));

/** Harmonics up to 3 kHz that swell three times a second. */
export const buzz = (pitch) => (time) => {
  let total = 0;
  for (let k = 1; k * pitch < 3000; k++) total += Math.sin(2 * Math.PI * k * pitch * time + k * k) / k;
  return 0.1 * total * (1.2 + Math.sin(6 * Math.PI * time));
};

export function featuresOf(...pushes) {
  const frontEnd = new AudioFrontEnd(wasm);
  for (const pcm of pushes) frontEnd.push({ time: 0, sampleRate: 16000, channels: 1, ...pcm });
  frontEnd.flush();
  return frontEnd.features;
}

export const rowsOf = (features, start, end) =>
  features.read(Math.round(start * ROW_RATE), Math.round((end - start) * ROW_RATE)).slice();
