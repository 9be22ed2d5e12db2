// The demo newscast decoded into memory, for tests that edit it into other programmes.
import { readFileSync } from "node:fs";
import { createAnalyser } from "../../src/index.js";
import { nodePlatform } from "../../src/platform/node.js";

const FRAME_RATE = 25;
export const LABELS = JSON.parse(readFileSync("examples/demo.labels.json", "utf8"));

async function decode() {
  const [frames, samples] = [[], []];
  const source = await nodePlatform.open("examples/demo.mp4", {});
  let sampleRate;
  await source.read({ video: "picture", audio: true }, async () => ({
    pushFrame: ({ width, height, y, u, v }) =>
      frames.push({ width, height, y: Uint8Array.from(y), u: Uint8Array.from(u), v: Uint8Array.from(v) }),
    pushAudio(pcm) {
      sampleRate = pcm.sampleRate;
      for (let at = 0; at < pcm.samples.length; at += pcm.channels) samples.push(pcm.samples[at]);
    },
    backPressure() {},
  }));
  await source.close();
  return { frames, samples: Float32Array.from(samples), sampleRate };
}

const demo = await decode();

export const SAMPLE_RATE = demo.sampleRate;

export const framesIn = ({ start, end }) =>
  demo.frames.slice(Math.round(start * FRAME_RATE), Math.round(end * FRAME_RATE));

export const soundIn = ({ start, end }) =>
  demo.samples.slice(Math.round(start * SAMPLE_RATE), Math.round(end * SAMPLE_RATE));

/** Scans frames and sound, pushing the sound in pieces of `chunk` samples, each after the frames that it reaches. */
export async function analyse(
  frames,
  samples,
  { frameRate = FRAME_RATE, frameStart = 0, soundStart = 0, chunk = 4096, ...options } = {},
) {
  const analyser = await createAnalyser(options);
  let next = 0;
  const pushFramesBefore = (time) => {
    for (; next < frames.length && frameStart + next / frameRate < time; next++)
      analyser.pushFrame({ ...frames[next], time: frameStart + next / frameRate });
  };
  for (let at = 0; at < samples.length; at += chunk) {
    const time = soundStart + at / SAMPLE_RATE;
    pushFramesBefore(time);
    options.onPush?.(time);
    analyser.pushAudio({ time, sampleRate: SAMPLE_RATE, channels: 1, samples: samples.subarray(at, at + chunk) });
  }
  pushFramesBefore(Infinity);
  return analyser.finish();
}
