import { test } from "uvu";
import * as assert from "uvu/assert";
import { compileKernels } from "../../src/kernels/compile.js";
import { scanOn } from "../../src/scan.js";
import { mayHoldTransition } from "../../src/shots/key-frame-comparer.js";
import { dissolve, draw, edit, flat, HEIGHT, mix, scene, WIDTH } from "./footage.js";

const RATE = 25;
const SECONDS = 30;
const [A, B, C] = [1, 2, 3].map((seed) => scene(seed, (time) => 0.002 * time));
// One cut is on a key frame, one is between two, a dissolve spans one, and a flash hits one.
const flashing = mix(A, flat(235), (time) => (time === 24 ? 0.7 : 0));
const film = edit(A, 6, B, 11.24, dissolve(C, flashing, 17.5, 18.5));
const pictures = Array.from({ length: SECONDS * RATE }, (_, index) => draw(film(index / RATE)));

/** Scans the film from a source that has a key frame every `gop` frames, and counts what it decodes. */
async function scan(options, { gop = 50, seekable = true } = {}) {
  let decoded = 0;
  const read = async ({ keyFramesOnly, spans = [{ start: 0, end: Infinity }] }, connect) => {
    const exactFrameRate = { numerator: RATE, denominator: 1 };
    const video = { width: WIDTH, height: HEIGHT, frameRate: RATE, exactFrameRate, startTimecode: null };
    const sink = await connect({ duration: SECONDS, video, audio: null });
    for (const [index, bytes] of pictures.entries()) {
      const time = index / RATE;
      if ((keyFramesOnly && index % gop) || !spans.some((span) => span.start <= time && time < span.end)) continue;
      decoded++;
      const [y, u, v] = [0, 1, 1.25].map((offset) => bytes.subarray(offset * WIDTH * HEIGHT));
      sink.pushFrame({ time, index, duration: 1 / RATE, width: WIDTH, height: HEIGHT, y, u, v });
    }
    return [];
  };
  const source = { decoder: "drawn", seekable, read, close: async () => {} };
  const result = await scanOn({ kernels: compileKernels, open: async () => source }, "film", {
    only: "shots",
    ...options,
  });
  return { result, share: decoded / pictures.length };
}

const withoutKeyFrames = (result) => ({ ...result, shots: result.shots.map((shot) => ({ ...shot, keyFrames: [] })) });

test("a fast scan gives the same shots and frame numbers from about half the frames", async () => {
  const [normal, fast] = [await scan({}), await scan({ fast: true })];
  assert.equal(
    normal.result.transitions.map(({ kind }) => kind),
    ["cut", "cut", "gradual"],
  );
  assert.equal(withoutKeyFrames(fast.result), withoutKeyFrames(normal.result));
  assert.ok(fast.share < 0.55, `${fast.share}`);
});

test("a fast scan of a part gives that part's shots", async () => {
  for (const part of [
    { start: 4.5, end: 15 },
    { start: 10.5, end: 11.8 },
  ]) {
    const [normal, fast] = [await scan(part), await scan({ ...part, fast: true })];
    assert.equal(withoutKeyFrames(fast.result), withoutKeyFrames(normal.result));
  }
});

test("steady movement is skipped, and a change that stands out from it, or is large, is not", () => {
  const decoded = (changes) => changes.flatMap((_, i) => (mayHoldTransition(changes, i) ? [i] : []));
  assert.equal(decoded([1.5, 1.6, 1.4, 1.7, 1.5]), []);
  assert.equal(decoded([0.6, 0.7, 1.5, 0.6, 0.9]), [2]);
  assert.equal(decoded([1.5, 1.6, 3, 1.5, 1.4]), [2]);
  assert.equal(decoded([5, 5, 5, 5]), [0, 1, 2, 3]);
  assert.equal(decoded([1.5]), [0]);
});

test("fast is a normal scan where every frame is a key frame, or the source cannot seek", async () => {
  const normal = await scan({});
  for (const source of [{ gop: 1 }, { seekable: false }]) {
    const fast = await scan({ fast: true }, source);
    assert.equal(fast.result, normal.result);
    assert.ok(fast.share < 1.01);
  }
});

test.run();
