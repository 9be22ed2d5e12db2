import type { AudioFeatures } from "../audio/features.js";
import type { Span } from "../core/result.js";
import type { Wasm } from "../kernels/wasm.js";
import { probabilityOf } from "../learning/classifier.js";
import { type Layer, runNetwork, unpackLayer } from "../learning/network.js";
import type { Networks } from "./model.js";
import { SPEECH_REACH, speechInputs } from "./speech-inputs.js";
import { LEVEL_REACH, readSteps, STEP_RATE } from "./steps.js";
import { VOICE_INPUTS, VOICED, VOICED_PITCH, voiceInputs } from "./voice-inputs.js";
import {
  FLOOR,
  PEAK,
  PITCH_SUM,
  PITCHED,
  PRINT_SIZE,
  STEPS,
  TONE,
  TONE_DIMENSIONS,
  VOICE_DIMENSIONS,
  type VoicePrint,
  WEIGHT,
} from "./voice-print.js";

const CHUNK_STEPS = 512;
const BRIDGED_STEPS = 7;
/** Music keeps the log-odds near zero, so speech must gather LEAST_EVIDENCE above SURE_ODDS. A short word does. */
const SURE_ODDS = 2.5;
const LEAST_EVIDENCE = 5;
/** Prints are kept in 16 bits, at this many to the unit. */
const PRINT_SCALE = 256;
/** Speech is followed this far past the span asked for, so that a word across its edge is judged whole. */
const MARGIN_STEPS = 25;

interface Chunk {
  /** Where the sound ended when this was computed. */
  heardUntil: number;
  /** For each step: the log-odds of speech, how far its energy lies below the peak, and its print. */
  speech: Float32Array;
  depths: Float32Array;
  prints: Int16Array;
}

/** What the two networks make of each step of the sound. It is computed on demand, and kept. */
export class VoiceTimeline {
  readonly features: AudioFeatures;
  readonly #wasm: Wasm;
  readonly #speechNetwork: Layer[];
  readonly #voiceNetwork: Layer[];
  readonly #chunks = new Map<number, Chunk>();

  constructor(wasm: Wasm, features: AudioFeatures, model: Networks) {
    this.features = features;
    this.#wasm = wasm;
    this.#speechNetwork = model.speech.map(unpackLayer);
    this.#voiceNetwork = model.voice.map(unpackLayer);
  }

  /** The steps of a span that lie in the sound: the first, and the one after the last. */
  stepsOf({ start, end }: Span): [number, number] {
    const first = Math.round(Math.max(start, this.features.start) * STEP_RATE);
    return [first, Math.max(first, Math.round(Math.min(end, this.features.end) * STEP_RATE))];
  }

  /** Computes the latest chunk that more sound cannot change. */
  keepUp(): void {
    const step = Math.floor(this.features.end * STEP_RATE) - CHUNK_STEPS - SPEECH_REACH - LEVEL_REACH;
    if (step >= this.features.start * STEP_RATE) this.#chunkOf(step);
  }

  speechOdds(step: number): number {
    return this.#chunkOf(step).speech[step % CHUNK_STEPS];
  }

  depth(step: number): number {
    return this.#chunkOf(step).depths[step % CHUNK_STEPS];
  }

  speech(within: Span): Span[] {
    const margin = MARGIN_STEPS / STEP_RATE;
    const [first, last] = this.stepsOf({ start: within.start - margin, end: within.end + margin });
    const runs: (Span & { evidence: number })[] = [];
    for (let step = first; step < last; step++) {
      const odds = this.speechOdds(step);
      if (odds <= 0) continue;
      if (step - (runs.at(-1)?.end ?? -Infinity) > BRIDGED_STEPS) runs.push({ start: step, end: step, evidence: 0 });
      const run = runs[runs.length - 1];
      run.end = step + 1;
      run.evidence += Math.max(0, odds - SURE_ODDS);
    }
    const latest = Math.min(within.end, this.features.end);
    return runs
      .filter(({ evidence }) => evidence >= LEAST_EVIDENCE)
      .map(({ start, end }) => ({
        start: Math.max(within.start, start / STEP_RATE),
        end: Math.min(latest, end / STEP_RATE),
      }))
      .filter(({ start, end }) => end > start);
  }

  print(...spans: Span[]): VoicePrint {
    const total = new Float32Array(PRINT_SIZE);
    for (const span of spans) {
      const [first, last] = this.stepsOf(span);
      for (let step = first; step < last; step++) {
        const { prints } = this.#chunkOf(step);
        for (let i = 0, at = (step % CHUNK_STEPS) * PRINT_SIZE; i < PRINT_SIZE; i++, at++)
          total[i] += prints[at] / PRINT_SCALE;
      }
    }
    return total;
  }

  #chunkOf(step: number): Chunk {
    const first = step - (step % CHUNK_STEPS);
    const needed = Math.min(this.features.end, (first + CHUNK_STEPS + SPEECH_REACH + LEVEL_REACH) / STEP_RATE);
    let chunk = this.#chunks.get(first);
    if (!chunk || chunk.heardUntil < needed) {
      chunk = this.#compute(first);
      this.#chunks.set(first, chunk);
    }
    return chunk;
  }

  #compute(first: number): Chunk {
    const wasm = this.#wasm;
    const steps = readSteps(this.features, first - SPEECH_REACH, CHUNK_STEPS + 2 * SPEECH_REACH);
    const speech = runNetwork(wasm, this.#speechNetwork, CHUNK_STEPS, (out) => speechInputs(steps, out));
    const inputs = voiceInputs(steps, SPEECH_REACH, CHUNK_STEPS);
    const points = runNetwork(wasm, this.#voiceNetwork, CHUNK_STEPS, (out) => out.set(inputs));
    const depths = new Float32Array(CHUNK_STEPS);
    const prints = new Int16Array(CHUNK_STEPS * PRINT_SIZE);
    for (let step = 0; step < CHUNK_STEPS; step++) {
      const peak = steps.peaks[step + SPEECH_REACH];
      const floor = steps.floors[step + SPEECH_REACH];
      depths[step] = peak - Math.max(floor, steps.energies[step + SPEECH_REACH]);
      if (speech[step] <= 0) continue;
      const input = step * VOICE_INPUTS;
      const point = step * (VOICE_DIMENSIONS + 1);
      const at = step * PRINT_SIZE;
      const sure = PRINT_SCALE * probabilityOf(wasm, speech[step] - SURE_ODDS);
      const weight = Math.round(sure * probabilityOf(wasm, points[point + VOICE_DIMENSIONS]));
      for (let i = 0; i < VOICE_DIMENSIONS; i++) prints[at + i] = weight * points[point + i];
      for (let i = 0; i < TONE_DIMENSIONS; i++) prints[at + TONE + i] = weight * inputs[input + i];
      prints[at + PITCHED] = (weight * (inputs[input + VOICED] + 1)) / 2;
      prints[at + PITCH_SUM] = weight * inputs[input + VOICED_PITCH];
      prints[at + PEAK] = Math.round(weight * peak);
      prints[at + FLOOR] = Math.round(weight * floor);
      prints[at + WEIGHT] = weight;
      prints[at + STEPS] = sure;
    }
    return { heardUntil: this.features.end, speech, depths, prints };
  }
}
