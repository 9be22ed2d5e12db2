import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { AudioFeatures } from "../../src/audio/features.js";
import { AudioFrontEnd } from "../../src/audio/front-end.js";
import type { Wasm } from "../../src/kernels/wasm.js";

export const RATE = 16000;

export interface Reader {
  name: string;
  utterances: Float32Array[];
}

/** Each as mono at RATE. Starting ffmpeg costs more than decoding an utterance, so one run decodes them all. */
export function decodeSounds(paths: string[]): Float32Array[] {
  const folder = mkdtempSync(join(tmpdir(), "speechshot-"));
  try {
    const inputs = paths.flatMap((path) => ["-i", path]);
    const format = ["-ac", "1", "-ar", String(RATE), "-f", "f32le"];
    const outputs = paths.flatMap((_, i) => ["-map", `${i}:a:0`, ...format, join(folder, String(i))]);
    execFileSync("ffmpeg", ["-v", "error", ...inputs, ...outputs]);
    return paths.map((_, i) => new Float32Array(new Uint8Array(readFileSync(join(folder, String(i)))).buffer));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function decodeSound(path: string): Float32Array {
  return decodeSounds([path])[0];
}

/** Groups files named SPEAKER_N by speaker. */
export function readersOf(paths: string[], sounds = decodeSounds(paths)): Reader[] {
  const readers = new Map<string, Reader>();
  for (const [i, path] of paths.entries()) {
    const name = basename(path).replace(/_\d+\.\w+$/, "");
    readers.set(name, { name, utterances: [...(readers.get(name)?.utterances ?? []), sounds[i]] });
  }
  return [...readers.values()];
}

/** A speed other than 1 plays the sound faster or slower, which makes another voice of it. */
export function featuresOf(wasm: Wasm, samples: Float32Array, speed = 1): AudioFeatures {
  const frontEnd = new AudioFrontEnd(wasm);
  frontEnd.push({ time: 0, sampleRate: 200 * Math.round((RATE * speed) / 200), channels: 1, samples });
  frontEnd.flush();
  return frontEnd.features;
}

export function joined(pieces: Float32Array[]): Float32Array {
  const whole = new Float32Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

export function silence(seconds: number): Float32Array {
  return new Float32Array(Math.round(seconds * RATE));
}

/** Scales the samples, in place, to this root mean square. */
export function levelled(samples: Float32Array, level = 1): Float32Array {
  let power = 1e-9;
  for (let i = 0; i < samples.length; i++) power += samples[i] * samples[i];
  const gain = level / Math.sqrt(power / samples.length);
  for (let i = 0; i < samples.length; i++) samples[i] *= gain;
  return samples;
}
