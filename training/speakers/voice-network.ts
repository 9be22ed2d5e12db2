// Teaches a network to give two scraps of one voice like prints, and scraps of different voices unlike ones.
import { MFCC_COUNT } from "../../src/audio/features.js";
import { mean, range, sum } from "../../src/core/numbers.js";
import type { Random } from "../../src/core/random.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { probabilityOf } from "../../src/learning/classifier.js";
import { fitNetworks, randomNetwork } from "../../src/learning/fit-network.js";
import type { Layer } from "../../src/learning/network.js";
import { packRows } from "../../src/learning/svm.js";
import { readSteps, STEP_RATE } from "../../src/speakers/steps.js";
import { VOICE_INPUTS, VOICED, VOICED_PITCH, voiceInputs } from "../../src/speakers/voice-inputs.js";
import { VOICE_DIMENSIONS } from "../../src/speakers/voice-print.js";
import { type Backgrounds, throughChannel } from "./perturb.js";
import { featuresOf, joined, levelled, RATE, type Reader } from "./sounds.js";
import { speechMask } from "./speech-network.js";

/** Each speed makes another voice of a reader. Wider changes gave voices that are too easy to tell apart. */
const SPEEDS = [0.875, 0.9375, 1, 1.0625, 1.125];
const TAKES = 4;
const BACKGROUND_SAMPLES = 3 * RATE;
const PAIRS = 64;
const SCHEDULE = { updates: 4000, rate: 0.005, weightDecay: 0.1 };
const SCRAP_STEPS = 24;
const OUTPUTS = VOICE_DIMENSIONS + 1;
/** The loss is a softmax over cosines times SHARPNESS, in which the right partner must win by MARGIN. */
const SHARPNESS = 12;
const MARGIN = 0.1;

/** In half the batches each voice's tone moves this far towards a common one, as if they shared a microphone. */
const SHARED_TONE = 0.6;

/** The network's inputs at the steps of speech of one recording, and the means of their MFCCs. */
interface Take {
  inputs: Float32Array;
  tone: number[];
}

/** One clean take, and others through random channels and over changing backgrounds. */
function takesOf(wasm: Wasm, random: Random, clean: Float32Array, speed: number, backgrounds: Backgrounds): Take[] {
  const mask = speechMask(wasm, clean);
  return range(TAKES).map((take) => {
    const samples = take === 0 ? clean : throughChannel(wasm, random, clean);
    for (let at = 0; take > 0 && at < samples.length; at += BACKGROUND_SAMPLES) {
      if (random.chance(0.8))
        backgrounds.addTo(samples.subarray(at, at + BACKGROUND_SAMPLES), random, random.uniform(-28, -5));
    }
    const features = featuresOf(wasm, samples, speed);
    const count = Math.floor(features.end * STEP_RATE);
    const inputs = voiceInputs(readSteps(features, 0, count), 0, count);
    const spoken = range(count).filter((step) => mask[Math.floor(step * speed)]);
    const rows = spoken.map((step) => inputs.subarray(step * VOICE_INPUTS, (step + 1) * VOICE_INPUTS));
    return { inputs: packRows(rows), tone: range(MFCC_COUNT).map((k) => mean(rows.map((row) => row[k]))) };
  });
}

/** Writes two scraps of one voice that share no words, with its tone and pitch shifted at random. */
function writePair(
  random: Random,
  takes: Take[],
  commonTone: number[] | undefined,
  noise: Float32Array,
  out: Float32Array,
): void {
  const shifts = (tone: number, pitch: number): number[] =>
    range(MFCC_COUNT + 1).map((k) => random.normal() * (k < MFCC_COUNT ? tone / (1 + k / 8) : pitch));
  const shared = shifts(0.15, 0.1);
  const first = random.pick(takes);
  const steps = first.inputs.length / VOICE_INPUTS;
  const lengths = [0, 1].map(() => Math.min(steps / 2 - 1, SCRAP_STEPS * random.uniform(1, 2)));
  let start = random.uniform(0, steps);
  let [at, noiseAt] = [0, random.below(noise.length - out.length)];
  for (const [side, { inputs, tone }] of [first, random.chance(0.5) ? first : random.pick(takes)].entries()) {
    const shift = shifts(0.08, 0.15).map((own, k) => own + shared[k]);
    for (const [k, common] of (commonTone ?? []).entries()) shift[k] += SHARED_TONE * (common - tone[k]);
    for (let i = 0; i < SCRAP_STEPS; i++, at += VOICE_INPUTS) {
      const from = (Math.floor(start + (i * lengths[side]) / SCRAP_STEPS) % steps) * VOICE_INPUTS;
      for (let k = 0; k < VOICE_INPUTS; k++)
        out[at + k] = inputs[from + k] + noise[noiseAt++] + (k < MFCC_COUNT ? shift[k] : 0);
      out[at + VOICED_PITCH] += (shift[MFCC_COUNT] * (inputs[from + VOICED] + 1)) / 2;
    }
    start += lengths[side] + random.uniform(0, steps - sum(lengths));
  }
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>, from = 0): number {
  let total = 0;
  for (let i = 0; i < VOICE_DIMENSIONS; i++) total += a[i] * b[from + i];
  return total;
}

/** The gradient of the loss by each print. Prints 2n and 2n + 1 are partners. */
function printGradients(wasm: Wasm, prints: Float64Array[]): Float64Array[] {
  const lengths = prints.map((print) => Math.sqrt(dot(print, print)) + 1e-9);
  const units = prints.map((print, i) => print.map((value) => value / lengths[i]));
  const errors = units.map((unit, i) => {
    const scores = units.map((other, j) =>
      i === j ? 0 : wasm.kernels.exp(SHARPNESS * (dot(unit, other) - (j === (i ^ 1) ? MARGIN : 0))),
    );
    const total = sum(scores);
    return scores.map((score, j) => score / total - Number(j === (i ^ 1)));
  });
  return units.map((unit, i) => {
    const pull = new Float64Array(VOICE_DIMENSIONS);
    for (let j = 0; j < units.length; j++) {
      const [error, other] = [errors[i][j] + errors[j][i], units[j]];
      for (let d = 0; d < VOICE_DIMENSIONS; d++) pull[d] += error * other[d];
    }
    const along = dot(pull, unit);
    return pull.map((value, d) => (value - along * unit[d]) / lengths[i]);
  });
}

function differentiate(wasm: Wasm, outputs: Float32Array): void {
  const weights = range(2 * PAIRS * SCRAP_STEPS).map((step) =>
    probabilityOf(wasm, outputs[step * OUTPUTS + VOICE_DIMENSIONS]),
  );
  const prints = range(2 * PAIRS).map(() => new Float64Array(VOICE_DIMENSIONS));
  weights.forEach((weight, step) => {
    const print = prints[Math.floor(step / SCRAP_STEPS)];
    for (let d = 0; d < VOICE_DIMENSIONS; d++) print[d] += weight * outputs[step * OUTPUTS + d];
  });
  const gradients = printGradients(wasm, prints);
  weights.forEach((weight, step) => {
    const gradient = gradients[Math.floor(step / SCRAP_STEPS)];
    outputs[step * OUTPUTS + VOICE_DIMENSIONS] = dot(gradient, outputs, step * OUTPUTS) * weight * (1 - weight);
    for (let d = 0; d < VOICE_DIMENSIONS; d++) outputs[step * OUTPUTS + d] = weight * gradient[d];
  });
}

export function fitVoiceNetwork(wasm: Wasm, random: Random, readers: Reader[], backgrounds: Backgrounds): Layer[] {
  const voices = readers
    .map(({ utterances }) =>
      SPEEDS.map((speed) => takesOf(wasm, random, levelled(joined(utterances)), speed, backgrounds)),
    )
    .filter((speeds) => speeds.every(([take]) => take.inputs.length > 2 * SCRAP_STEPS * VOICE_INPUTS));
  const noise = Float32Array.from(range(1 << 20), () => 0.2 * random.normal());
  const pairValues = 2 * SCRAP_STEPS * VOICE_INPUTS;
  const inputs = new Float32Array(PAIRS * pairValues);
  const layers = randomNetwork(random, [VOICE_INPUTS, 80, 64, OUTPUTS]);
  fitNetworks(wasm, [layers], SCHEDULE, () => {
    const commonTone = random.chance(0.5) ? random.pick(random.pick(random.pick(voices))).tone : undefined;
    for (const [i, speeds] of random.shuffled(voices).slice(0, PAIRS).entries()) {
      writePair(random, random.pick(speeds), commonTone, noise, inputs.subarray(i * pairValues, (i + 1) * pairValues));
    }
    return { inputs: [inputs], differentiate: ([outputs]) => differentiate(wasm, outputs) };
  });
  return layers;
}
