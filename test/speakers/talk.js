// Conversations spliced from the voices of the demo, which no model was fitted on.
import { readFileSync } from "node:fs";
import { Resampler } from "../../src/audio/resampler.js";
import { nodePlatform } from "../../src/platform/node.js";
import { Voices } from "../../src/speakers/voices.js";
import { joined, RATE, silence } from "../../training/speakers/sounds.js";
import { featuresOf, noise, wasm } from "../audio/signals.js";

const fileAt = (path) => new URL(`../../${path}`, import.meta.url);

export const model = JSON.parse(readFileSync(fileAt("models/speakers.json"), "utf8"));
const { turns: demoTurns } = JSON.parse(readFileSync(fileAt("examples/demo.labels.json"), "utf8"));

async function demoSound() {
  const pieces = [];
  const source = await nodePlatform.open(fileAt("examples/demo.mp4"), {});
  await source.read({ video: "none", audio: true }, async ({ audio }) => {
    const resampler = new Resampler(wasm, audio.sampleRate, RATE);
    const pushAudio = ({ samples, channels }) =>
      pieces.push(resampler.push(samples.filter((_, i) => i % channels === 0)).slice());
    return { pushAudio, backPressure: () => undefined };
  });
  await source.close();
  return joined(pieces);
}

const demo = await demoSound();

/** Sound and true turns for a list of pauses, in seconds, and of [speaker, from, to] in seconds of that speaker's turn. */
export function conversation(...parts) {
  const turns = [];
  let time = 0;
  const pieces = parts.map((part) => {
    const [speaker, from, to] = typeof part === "number" ? [null, 0, part] : part;
    const start = time;
    time += to - from;
    if (!speaker) return silence(to);
    turns.push({ start, end: time, speaker });
    const origin = demoTurns.find((turn) => turn.speaker === speaker).start;
    return demo.subarray((origin + from) * RATE, (origin + to) * RATE);
  });
  const samples = joined(pieces);
  return { turns, samples: noise(samples.length).map((hiss, i) => samples[i] + hiss / 500) };
}

export const voicesOf = (pcm) => new Voices(wasm, featuresOf(pcm), model);
export const ALL = { start: 0, end: Number.POSITIVE_INFINITY };
