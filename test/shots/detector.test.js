import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Random } from "../../src/core/random.js";
import { assertClose } from "../support/close.js";
import { detect, dissolve, edit, flat, mix, scene } from "./footage.js";

const [A, B, C] = [scene(1), scene(2), scene(3)];
const [BLACK, WHITE] = [flat(16), flat(235)];
const cutAt = (time) => ({ kind: "cut", start: time, end: time });
const transitionsOf = async (film, settings) => (await detect(film, { seconds: 5, ...settings })).transitions;
/** From 0 to 1 between two times. */
const progress = (time, start = 2, end = 3) => Math.min(1, Math.max(0, (time - start) / (end - start)));

for (const method of ["default", "paper"]) {
  test(`the ${method} method puts cuts on the exact frame at any rate`, async () => {
    for (const rate of [12, 24, 30000 / 1001, 60, 120]) {
      const frames = [Math.round(1.3 * rate), Math.round(2.7 * rate) + 1];
      const film = edit(A, frames[0] / rate, B, frames[1] / rate, C);
      const { transitions, shots } = await detect(film, { seconds: 4, rate, method });
      assert.equal(
        transitions,
        frames.map((frame) => cutAt(frame / rate)),
        `${rate} fps`,
      );
      assert.equal(
        shots.map((shot) => shot.startFrame),
        [0, ...frames],
      );
    }
  });

  test(`the ${method} method does not take damage for a cut`, async () => {
    const damaged = (time) => time >= 2 && time < 3;
    assert.equal(await transitionsOf(edit(A, 2, B, 3, A), { method, damaged }), []);
    assert.equal(await transitionsOf(edit(A, 2, B, 3, C), { method, damaged }), [cutAt(3)], "a cut ends the damage");
  });
}

const GRADUALS = {
  dissolve: dissolve(A, B, 2, 3),
  "dip to black": edit(dissolve(A, BLACK, 2, 2.5), 2.5, dissolve(BLACK, B, 2.5, 3)),
  "dip to white": edit(dissolve(A, WHITE, 2.2, 2.5), 2.5, dissolve(WHITE, B, 2.5, 2.8)),
  wipe: mix(A, B, (time, x) => Number(x < progress(time))),
  push: (time) => (x, y) =>
    x + progress(time) < 1 ? A(time)(x + progress(time), y) : B(time)(x + progress(time) - 1, y),
};

for (const [name, film] of Object.entries(GRADUALS)) {
  test(`a ${name} counts once, and shots meet in its middle`, async () => {
    for (const rate of [12, 25, 60]) {
      const { transitions, shots } = await detect(film, { seconds: 5, rate });
      assert.equal(
        transitions.map((transition) => transition.kind),
        ["gradual"],
        `${rate} fps`,
      );
      assertClose(shots[1].start, 2.5, 0.25);
      for (const time of shots.flatMap((shot) => shot.keyFrames)) assert.ok(Math.abs(time - 2.5) > 0.3);
    }
  });
}

const DISTRACTIONS = {
  "a camera flash": mix(A, WHITE, (time) => (time >= 2 && time < 2.07 ? 0.7 : 0)),
  "a fast pan": scene(1, (time) => 0.75 * (1 - Math.cos(Math.PI * progress(time, 2, 3.3)))),
  "a caption": mix(A, WHITE, (time, _, y) => Number(time > 2 && time < 3.5 && y > 0.75)),
  "a picture that moves six times a second": (time) => scene(1, (at) => 0.15 * at)(Math.floor(time * 6) / 6),
  "fading in at the start and out at the end": edit(dissolve(BLACK, A, 0, 1), 4, dissolve(A, BLACK, 4, 5)),
};

for (const [name, film] of Object.entries(DISTRACTIONS)) {
  test(`${name} is no transition`, async () => assert.equal(await transitionsOf(film), []));
}

test("a cut is found in a narrow picture between black bars", async () => {
  const film = mix(edit(A, 2, B), BLACK, (_, x) => Number(Math.abs(x - 0.5) > 0.16));
  assert.equal(await transitionsOf(film), [cutAt(2)]);
});

test("a jump cut moves only the subject", async () => {
  const subject = (centre) =>
    mix(
      scene(1, () => 0),
      scene(4),
      (_, x, y) => Number(Math.hypot(2 * (x - centre), y - 0.6) < 0.45),
    );
  assert.equal(await transitionsOf(edit(subject(0.47), 2, subject(0.53))), [cutAt(2)]);
});

test("a stretch of black is a shot", async () => {
  const { shots } = await detect(edit(dissolve(A, BLACK, 1, 1.6), 2.6, dissolve(BLACK, B, 2.6, 3.2)), { seconds: 5 });
  assertClose(
    shots.map((shot) => shot.start),
    [0, 1.3, 2.9],
    0.2,
  );
  assert.is(shots[1].firstHistogram[0], 128 * 72);
});

test("slides that are each one long frame are cut apart", async () => {
  assert.equal(await transitionsOf(edit(A, 60, B, 64, C), { times: [0, 60, 64], seconds: 70 }), [cutAt(60), cutAt(64)]);
});

test("a second of frames lost from a pan is no cut, unless the shot changed meanwhile", async () => {
  const times = Array.from({ length: 100 }, (_, i) => i / 25 + (i < 50 ? 0 : 1));
  const panning = scene(1, (time) => 0.2 * time);
  assert.equal(await transitionsOf(panning, { times }), []);
  assert.equal(await transitionsOf(edit(panning, 2.5, B), { times }), [cutAt(3)]);
});

test("a dissolve between two long frames keeps its own span", async () => {
  const times = [0, ...Array.from({ length: 26 }, (_, i) => 60 + i / 25), 90];
  const [first, second] = [1, 2].map((seed) => scene(seed, () => 0));
  const transitions = await transitionsOf(dissolve(first, second, 60, 61), { times, seconds: 91 });
  assertClose(
    transitions.flatMap(({ start, end }) => [start, end]),
    [60, 61],
    0.25,
  );
});

test("a shot shorter than minShotLength joins a neighbour, at the end too", async () => {
  const film = edit(A, 1.2, B, 1.8, C, 4.4, A);
  assert.equal(await transitionsOf(film), [1.2, 1.8, 4.4].map(cutAt));
  const announced = [];
  const { shots } = await detect(film, { seconds: 5, minShotLength: 1, onShot: (shot) => announced.push(shot.end) });
  assert.equal(
    shots.map((shot) => shot.end),
    [1.2, 5],
  );
  assert.equal(announced, [1.2, 5]);
});

test("a shot is announced within 5 s of its end", async () => {
  const delays = [];
  await detect(edit(A, 2, dissolve(B, C, 4, 5)), { seconds: 12, onShot: (shot, now) => delays.push(now - shot.end) });
  assert.is(delays.length, 3);
  assert.ok(Math.max(...delays) < 5, `${delays}`);
});

test("shots tile any video, whatever its timing and however it is batched", async () => {
  const steps = fc.array(fc.constantFrom(0.008, 0.04, 0.04, 0.04, 0.1, 0.6, 9), { maxLength: 70 });
  const method = fc.constantFrom("default", "paper");
  const property = fc.asyncProperty(steps, fc.nat(), method, async (intervals, seed, method) => {
    const times = [7];
    for (const interval of intervals) times.push(times.at(-1) + interval);
    const film = (time) => [A, B, C, BLACK][new Random(seed + Math.floor(time * 2)).below(4)](time);
    const settings = { times, seconds: times.at(-1) + 0.04, method };
    const found = await detect(film, settings);
    const { shots, transitions } = found;
    assert.equal([...shots.map((shot) => shot.start), settings.seconds], [7, ...shots.map((shot) => shot.end)]);
    assert.equal([...shots.map((shot) => shot.startFrame), times.length], [0, ...shots.map((shot) => shot.endFrame)]);
    assert.is(transitions.length, shots.length - 1);
    for (const [i, shot] of shots.entries()) {
      assert.is(times[shot.startFrame], shot.start);
      assert.ok(shot.keyFrames.length > 0 && shot.keyFrames.every((time) => time >= shot.start && time < shot.end));
      if (i > 0) assert.ok(transitions[i - 1].start <= shot.start && shot.start <= transitions[i - 1].end);
    }
    assert.equal(await detect(film, { ...settings, flushes: (index) => (index + seed) % 3 === 0 }), found);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.run();
