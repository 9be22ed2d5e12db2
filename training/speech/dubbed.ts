// A test that only lip sync can pass: each window of a talking face, with its own sound and with a stranger's.
import { AudioFrontEnd } from "../../src/audio/front-end.js";
import { range } from "../../src/core/numbers.js";
import type { Scores } from "../../src/evaluation/score.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import type { LabelledClip } from "../../src/model/labelled-clip.js";
import { addLooped, decibels } from "../speakers/perturb.js";
import { levelled, RATE } from "../speakers/sounds.js";

const MOST_WINDOWS_A_CLIP = 4;

export interface TalkingFace extends LabelledClip {
  sound: Float32Array;
}

export interface Condition {
  /** Seconds by which the sound is moved later. */
  delay?: number;
  /** A noise at level 1, and by how many decibels the speech is louder. */
  noise?: { samples: Float32Array; ratio: number };
}

/** The share of speech and narrated shots that were rightly called speech or not. */
export function faceShotAccuracy({ speechShots, narratedRejected }: Scores): number {
  const right = speechShots.hits + narratedRejected.hits;
  return right / (right + speechShots.misses + narratedRejected.misses);
}

export function dubbedClips(
  wasm: Wasm,
  faces: TalkingFace[],
  seconds: number,
  { delay = 0, noise }: Condition = {},
): LabelledClip[] {
  const windows = faces.flatMap((face) => {
    const count = Math.min(MOST_WINDOWS_A_CLIP, Math.floor(face.observations.media.duration / seconds));
    return range(count).map((i) => ({ face, start: i * seconds, end: (i + 1) * seconds }));
  });
  return windows.flatMap((window, i) => {
    const { face, start, end } = window;
    const farthestFirst = [...windows, ...windows, ...windows].slice(i + (windows.length >> 1));
    const [stranger] = farthestFirst.filter((other) => other.face.group !== face.group);
    return [window, stranger].map((heard) => {
      const samples = levelled(heard.face.sound.slice(Math.round(heard.start * RATE), Math.round(heard.end * RATE)));
      if (noise) addLooped(samples, noise.samples, (i * RATE) % noise.samples.length, decibels(wasm, -noise.ratio));
      const { features: audio } = wasm.scoped(() => {
        const frontEnd = new AudioFrontEnd(wasm);
        frontEnd.push({ time: start + delay, sampleRate: RATE, channels: 1, samples });
        frontEnd.flush();
        return frontEnd;
      });
      const shots = [{ ...face.observations.shots[0], start, end }];
      return {
        group: face.group,
        labels: { shots: [{ start, end, label: heard === window ? "speech" : "narrated" }] },
        observations: { ...face.observations, transitions: [], shots, audio },
      };
    });
  });
}
