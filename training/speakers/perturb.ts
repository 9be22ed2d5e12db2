// What rooms, microphones, lines and mixing desks do to a voice.
import { Resampler } from "../../src/audio/resampler.js";
import { range } from "../../src/core/numbers.js";
import type { Random } from "../../src/core/random.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { levelled, RATE, silence } from "./sounds.js";
import { randomTune } from "./tunes.js";

const TUNES = 160;

export function decibels(wasm: Wasm, level: number): number {
  return wasm.kernels.exp((level * Math.LN10) / 20);
}

/** Adds, in place, `low`, `band` and `high` times those outputs of a state-variable filter at `hertz`. */
function shape(wasm: Wasm, samples: Float32Array, hertz: number, low: number, band: number, high: number): void {
  const angle = (Math.PI * hertz) / RATE;
  const g = wasm.kernels.sin(angle) / wasm.kernels.cos(angle);
  const scale = 1 / (1 + g * (g + Math.SQRT2));
  let first = 0;
  let second = 0;
  for (let i = 0; i < samples.length; i++) {
    // The offset keeps the states out of the slow denormal range in silence.
    const highPart = (samples[i] + 1e-15 - (g + Math.SQRT2) * first - second) * scale;
    const bandPart = g * highPart + first;
    const lowPart = g * bandPart + second;
    first = bandPart + g * highPart;
    second = lowPart + g * bandPart;
    samples[i] += low * lowPart + band * bandPart + high * highPart;
  }
}

/** Parallel echoes that each feed back until they have died away. */
function reverberate(wasm: Wasm, random: Random, samples: Float32Array): void {
  const [seconds, wet] = [random.uniform(0.15, 0.8), random.uniform(0.05, 0.35)];
  wasm.scoped(() => {
    const { length } = samples;
    const [dry, out, echo] = range(3).map(() => wasm.store(samples));
    for (let comb = 0; comb < 10; comb++) {
      const delay = 60 + random.below(800);
      const feedback = decibels(wasm, (-60 * delay) / RATE / seconds) * random.pick([-1, 1]);
      wasm.f32(echo, length).fill(1e-12);
      wasm.kernels.addScaled(echo, dry, length, 1);
      wasm.kernels.addScaled(echo + delay * 4, echo, length - delay, feedback);
      wasm.kernels.addScaled(out + delay * 4, echo, length - delay, wet * Math.sqrt(1 - feedback * feedback));
    }
    samples.set(wasm.f32(out, length));
  });
}

export function resampled(wasm: Wasm, samples: Float32Array, speed: number): Float32Array {
  return new Resampler(wasm, 200 * Math.round((RATE * speed) / 200), RATE).push(samples).slice();
}

/** A copy as heard in a random room, through a random microphone and sometimes a narrow line, at level 1. */
export function throughChannel(wasm: Wasm, random: Random, voice: Float32Array): Float32Array {
  const samples = voice.slice();
  if (random.chance(0.35)) reverberate(wasm, random, samples);
  if (random.chance(0.7)) {
    const gain = (): number => decibels(wasm, random.uniform(-7, 7)) - 1;
    shape(wasm, samples, random.pick([150, 300, 600, 1200, 2400, 4000]), gain(), gain(), gain());
  }
  if (random.chance(0.15)) shape(wasm, samples, random.uniform(100, 400), -1, -Math.SQRT2, 0);
  levelled(samples);
  if (random.chance(0.15)) {
    const ceiling = random.uniform(1, 3);
    for (let i = 0; i < samples.length; i++) samples[i] /= 1 + Math.abs(samples[i]) / (2 * ceiling);
  }
  if (random.chance(0.08)) {
    const narrowing = random.pick([2, 1.6]);
    samples.set(resampled(wasm, resampled(wasm, samples, narrowing), 1 / narrowing).subarray(0, samples.length));
  }
  return levelled(samples);
}

/** Ambiences and music, real at several speeds and made up, to lay under speech. */
export class Backgrounds {
  readonly #wasm: Wasm;
  readonly #kinds: Float32Array[][];

  constructor(wasm: Wasm, random: Random, ambiences: Float32Array[], music: Float32Array[]) {
    const varied = (sounds: Float32Array[], speeds: number[]): Float32Array[] =>
      sounds.flatMap((sound) => speeds.map((speed) => throughChannel(wasm, random, resampled(wasm, sound, speed))));
    const hiss = Float32Array.from(silence(10), () => random.normal());
    const rumble = hiss.slice();
    shape(wasm, rumble, 300, 0, -1.2, -0.98);
    this.#wasm = wasm;
    this.#kinds = [
      [...varied(ambiences, [0.7, 1, 1.3]), ...varied([hiss, rumble], [1, 1, 1])],
      varied(music, [0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5]),
      range(TUNES).map(() => throughChannel(wasm, random, randomTune(wasm, random, 6))),
    ];
  }

  /** Adds one of them, in place, at a level in decibels. */
  addTo(samples: Float32Array, random: Random, level: number): void {
    const sound = random.pick(random.pick(this.#kinds));
    addLooped(samples, sound, random.below(sound.length), decibels(this.#wasm, level));
  }
}

export function addLooped(samples: Float32Array, sound: Float32Array, from: number, gain: number): void {
  for (let i = 0, at = from; i < samples.length; i++, at++) {
    if (at === sound.length) at = 0;
    samples[i] += gain * sound[at];
  }
}
