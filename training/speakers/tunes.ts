// The corpus has three minutes of music, so random tunes stand in for jingles, beds and drums.
import { range } from "../../src/core/numbers.js";
import type { Random } from "../../src/core/random.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { levelled, RATE, silence } from "./sounds.js";

const CYCLE = 512;
const SCALE = [1, 9 / 8, 6 / 5, 4 / 3, 3 / 2, 8 / 5, 9 / 5, 2];

type Voice = (out: Float32Array, start: number, length: number) => void;

/** A level that rises over `attack` samples, loses `fade` of itself each sample, and ends softly. */
function addNote(
  out: Float32Array,
  start: number,
  length: number,
  attack: number,
  fade: number,
  wave: () => number,
): void {
  let level = 1;
  for (let i = 0; i < length && start + i < out.length; i++) {
    out[start + i] += wave() * level * Math.min(1, i / attack, (length - i) / 200);
    level *= 1 - fade;
  }
}

function instrument(wasm: Wasm, random: Random, key: number): Voice {
  const root = key * random.pick([0.5, 1, 2, 2, 4, 4, 8]);
  const dullness = random.uniform(0, 1);
  const partials = range(Math.min(1 + random.below(30), Math.floor(3900 / root))).map(
    (k) => random.uniform(0.2, 1) / (1 + dullness * k * (1 + dullness * k)),
  );
  const cycle = Float32Array.from(range(CYCLE), (i) =>
    partials.reduce((total, size, k) => total + size * wasm.kernels.sin((2 * Math.PI * (k + 1) * i) / CYCLE), 0),
  );
  const attack = random.pick([30, 100, 500, 3000]);
  const fade = random.pick([0, 1e-4, 3e-4, 1e-3]);
  const vibrato = random.pick([0, 0, 0.01, 0.04]);
  const chord = random.pick([1, 1, 2, 3, 4]);
  return (out, start, length) => {
    for (let note = 0; note < chord; note++) {
      const advance = (root * random.pick(SCALE) * CYCLE) / RATE;
      let [phase, time] = [0, 0];
      addNote(out, start, length, attack, fade, () => {
        phase += advance * (1 + vibrato * (Math.abs((time++ % 2800) - 1400) / 700 - 1));
        return cycle[phase & (CYCLE - 1)];
      });
    }
  };
}

/** Bursts of noise: drums, knocks and, with a slow attack, whooshes. */
function drum(random: Random): Voice {
  const smoothing = random.pick([0, 0.5, 0.9, 0.98]);
  const attack = random.pick([10, 10, 10, 4000]);
  const fade = attack > 10 ? 1e-4 : random.uniform(4e-4, 3e-3);
  let value = 0;
  return (out, start, length) =>
    addNote(out, start, length, attack, fade, () => {
      value = smoothing * value + random.uniform(-1, 1);
      return value;
    });
}

export function randomTune(wasm: Wasm, random: Random, seconds: number): Float32Array {
  const tune = silence(seconds);
  const beat = Math.round(RATE * random.uniform(0.1, 0.3));
  const key = random.uniform(80, 160);
  for (let parts = random.pick([1, 1, 2, 2, 3, 5]); parts > 0; parts--) {
    const play = random.chance(0.3) ? drum(random) : instrument(wasm, random, key);
    const pace = beat * random.pick([1, 1, 2, 4]);
    const [rests, held] = [random.uniform(0, 0.4), random.uniform(0.3, 1.5)];
    const part = silence(seconds);
    for (let at = 0; at < part.length; ) {
      const length = pace * random.pick([1, 1, 2, 3]);
      if (!random.chance(rests)) play(part, at, Math.round(length * held));
      at += length;
    }
    levelled(part, random.uniform(0.3, 1));
    for (let i = 0; i < tune.length; i++) tune[i] += part[i];
  }
  return tune;
}
