import { SKETCH_BYTES } from "../../assembly/shots/constants.js";
import { argMax } from "../core/numbers.js";
import type { ShotBounds, Span, Transition } from "../core/result.js";
import { firstPassing, mergeSpans } from "../core/spans.js";
import type { Wasm } from "../kernels/wasm.js";
import type { MediaSource } from "../media/source.js";
import { PictureSampler } from "../picture/sampler.js";

/** Seconds. A span that is this much longer takes in the frame at its end. */
const INCLUSIVE = 1e-4;

export interface Edit {
  transitions: Transition[];
  shots: ShotBounds[];
}

interface Step {
  time: number;
  index: number;
  /** How much the frame differs from the one before. */
  size: number;
}

async function stepsIn(source: MediaSource, wasm: Wasm, spans: Span[]): Promise<Step[]> {
  const sampler = new PictureSampler(wasm);
  const sketches = [wasm.allocate(SKETCH_BYTES), wasm.allocate(SKETCH_BYTES)];
  const steps: Step[] = [];
  await source.read({ video: "thumbnail", audio: false, rough: true, spans }, async () => ({
    pushFrame: (frame) => {
      const [before, now] = sketches.reverse();
      wasm.kernels.makeSketch(sampler.thumbnail(frame).pointer, now);
      steps.push({ time: frame.time, index: frame.index as number, size: wasm.kernels.sketchDistance(before, now) });
    },
    pushAudio: () => {},
    backPressure: () => undefined,
  }));
  return steps;
}

/**
 * Moves each cut that was found just after skipped frames to its very frame, by decoding them. `lastDecoded` gives,
 * by the time of a frame that follows skipped ones, the time of the frame before those.
 */
export async function placeCuts(
  source: MediaSource,
  wasm: Wasm,
  { transitions, shots }: Edit,
  lastDecoded: Map<number, number>,
): Promise<void> {
  const doubts = transitions.flatMap(({ kind, start: time }, i) => {
    const earlier = lastDecoded.get(time);
    if (kind !== "cut" || earlier === undefined) return [];
    return [{ i, start: Math.max(earlier, shots[i].start), end: time + INCLUSIVE }];
  });
  if (doubts.length === 0) return;
  const steps = await stepsIn(source, wasm, mergeSpans(doubts));
  for (const { i, start, end } of doubts) {
    const candidates = steps.slice(...[start, end].map((edge) => firstPassing(steps, ({ time }) => time > edge)));
    if (candidates.length === 0) continue;
    const { time, index } = candidates[argMax(candidates.map(({ size }) => size))];
    Object.assign(transitions[i], { start: time, end: time });
    Object.assign(shots[i], { end: time, endFrame: index });
    Object.assign(shots[i + 1], { start: time, startFrame: index });
    shots[i].keyFrames = shots[i].keyFrames.map((key) => (key < time ? key : start));
  }
}
