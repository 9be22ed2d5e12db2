import { quantile, range } from "../../src/core/numbers.js";
import type { Random } from "../../src/core/random.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { probabilityOf } from "../../src/learning/classifier.js";
import { fitNetworks, randomNetwork } from "../../src/learning/fit-network.js";
import type { Layer } from "../../src/learning/network.js";
import { SPEECH_INPUTS, SPEECH_REACH, speechInputs } from "../../src/speakers/speech-inputs.js";
import { readSteps, STEP_RATE } from "../../src/speakers/steps.js";
import { type Backgrounds, resampled, throughChannel } from "./perturb.js";
import { featuresOf, joined, levelled, RATE, silence } from "./sounds.js";

export const STEP_SAMPLES = RATE / STEP_RATE;

const SCENES = 3500;
const KEPT_STEPS = 80;
const BATCH = 256;
/** Missed speech costs a shot its label, where music taken for speech seldom does. */
const MISS_COST = 1.5;
const SCHEDULE = { updates: 12000, rate: 0.004, weightDecay: 0.1 };
/** A dip of up to this many steps, as before a consonant, is part of the speech. */
const LONGEST_DIP = 3;

/** Whether each step of a clean recording is speech, by its level. */
export function speechMask(wasm: Wasm, clean: Float32Array): boolean[] {
  const { energies } = readSteps(featuresOf(wasm, clean), 0, Math.floor(clean.length / STEP_SAMPLES));
  const [floor, peak] = [quantile(energies, 0.04), quantile(energies, 0.95)];
  const threshold = Math.min(peak - 3.5, Math.max(peak - 7.5, floor + 1.8));
  const loud = Array.from(energies, (energy) => energy > threshold);
  return loud.map((_, step) => {
    const [last, next] = [loud.lastIndexOf(true, step), loud.indexOf(true, step)];
    return last >= 0 && next >= 0 && next - last <= LONGEST_DIP + 1;
  });
}

/** Scraps of speech with gaps between them, or no speech at all, over backgrounds that start and stop. */
function randomScene(wasm: Wasm, random: Random, utterances: Float32Array[], backgrounds: Backgrounds) {
  let samples = silence(6);
  let mask: boolean[] = [];
  const speaks = random.chance(0.7);
  if (speaks) {
    const voice = levelled(resampled(wasm, random.pick(utterances), random.uniform(0.8, 1.3)));
    const whole = speechMask(wasm, voice);
    const pieces = range(random.pick([1, 1, 2, 3])).flatMap((_, __, { length }) => {
      const steps = Math.min(whole.length, Math.ceil(random.uniform(20, 200) / length));
      const first = random.below(whole.length - steps);
      const gap = random.pick([0, 0, 8, 20, 40]);
      mask = [...mask, ...whole.slice(first, first + steps), ...Array(gap).fill(false)];
      return [voice.subarray(first * STEP_SAMPLES, (first + steps) * STEP_SAMPLES), silence(gap / STEP_RATE)];
    });
    const lead = random.pick([0, 15, 40]);
    mask = [...Array(lead).fill(false), ...mask];
    samples = throughChannel(wasm, random, joined([silence(lead / STEP_RATE), ...pieces]));
  }
  for (let layers = random.pick([speaks ? 0 : 1, 1, 1, 1, 2]); layers > 0; layers--) {
    const edge = random.below(samples.length);
    const part = random.pick([samples, samples, samples, samples.subarray(edge), samples.subarray(0, edge)]);
    backgrounds.addTo(part, random, random.uniform(-26, 4));
  }
  const count = Math.floor(samples.length / STEP_SAMPLES) + 4;
  const inputs = speechInputs(readSteps(featuresOf(wasm, samples), -SPEECH_REACH, count + 2 * SPEECH_REACH));
  return random
    .shuffled(range(count))
    .slice(0, KEPT_STEPS)
    .map((step) => ({
      inputs: inputs.slice(step * SPEECH_INPUTS, (step + 1) * SPEECH_INPUTS),
      speech: mask[step] ?? false,
    }));
}

/** A network from `speechInputs` to the log-odds that somebody speaks. */
export function fitSpeechNetwork(
  wasm: Wasm,
  random: Random,
  utterances: Float32Array[],
  backgrounds: Backgrounds,
): Layer[] {
  const examples = range(SCENES).flatMap(() => randomScene(wasm, random, utterances, backgrounds));
  const inputs = new Float32Array(BATCH * SPEECH_INPUTS);
  const layers = randomNetwork(random, [SPEECH_INPUTS, 32, 16, 1]);
  fitNetworks(wasm, [layers], SCHEDULE, () => {
    const batch = range(BATCH).map(() => random.pick(examples));
    for (const [i, example] of batch.entries()) inputs.set(example.inputs, i * SPEECH_INPUTS);
    return {
      inputs: [inputs],
      differentiate([outputs]) {
        for (const [i, { speech }] of batch.entries()) {
          const p = probabilityOf(wasm, outputs[i]);
          outputs[i] = speech ? MISS_COST * (p - 1) : p;
        }
      },
    };
  });
  return layers;
}
