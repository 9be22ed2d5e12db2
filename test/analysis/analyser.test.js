import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Random } from "../../src/core/random.js";
import { scoreClips } from "../../src/evaluation/score.js";
import { createAnalyser, scan } from "../../src/index.js";
import { assertRefused } from "../media/read.js";
import { assertClose } from "../support/close.js";
import { analyse, framesIn, LABELS, SAMPLE_RATE, soundIn } from "../support/demo.js";

const whole = { start: 0, end: LABELS.shots.at(-1).end };
const [frames, sound] = [framesIn(whole), soundIn(whole)];
const result = await analyse(frames, sound);

test("the demo's shots, labels and speaker changes are all found, and nothing else", () => {
  const scores = scoreClips([{ labels: LABELS, result }]);
  const found = { transitions: 3, exactCuts: 3, speechShots: 2, narratedShots: 1, speakerChanges: 2 };
  for (const [task, hits] of Object.entries(found))
    assert.equal(scores[task], { hits, misses: 0, falseAlarms: 0 }, task);
  assert.equal(
    result.turns.map(({ onScreen }) => onScreen),
    [true, false, true],
  );
});

test("without a container, the result describes what was pushed", () => {
  const exactFrameRate = { numerator: 25, denominator: 1 };
  assert.equal(result.media.video, {
    width: 640,
    height: 360,
    frameRate: 25,
    exactFrameRate,
    startTimecode: null,
    frames: frames.length,
  });
  assert.equal(result.media.audio, { sampleRate: SAMPLE_RATE, channels: 1 });
});

test("neither chunking nor listening for events changes the result", async () => {
  for (const chunk of [101, 30011, sound.length])
    assert.equal(await analyse(frames, sound, { chunk, onEvent() {} }), result, `${chunk}`);
});

test("events come within their stated delays, and agree with the result", async () => {
  const events = [];
  let now = 0;
  await analyse(frames, sound, { onPush: (time) => (now = time), onEvent: (event) => events.push({ ...event, now }) });
  const shots = events.filter(({ type }) => type === "shot");
  const summary = ({ start, end, label }) => [start, end, label];
  assert.equal(
    shots.map(({ shot }) => summary(shot)),
    result.shots.map(summary),
  );
  for (const { shot, now } of shots) assert.ok(now - shot.end <= 6.1);
  const changes = events.filter(({ type }) => type === "speakerChange");
  assertClose(changes[0].change.time, result.speakerChanges[0].time, 0.1);
  for (const { change, now } of changes) {
    assert.ok(result.speakerChanges.some(({ time }) => Math.abs(change.time - time) < 0.5) && now - change.time <= 9);
  }
});

test("the paper's method runs through the same analyser", async () => {
  const { shots, speakerChanges } = await analyse(frames, sound, { method: "paper" });
  assert.equal(
    shots.map(({ startFrame }) => startFrame),
    result.shots.map(({ startFrame }) => startFrame),
  );
  assert.equal(
    shots.map(({ label }) => label === "other"),
    [false, true, false, false],
  );
  assert.ok(shots.every(({ evidence }) => evidence.offset === null) && speakerChanges.length > 0);
});

test("for any edit and any clock, shots tile the video and all times are finite and in order", async () => {
  const pieces = fc.array(fc.record({ from: fc.nat(600), count: fc.integer({ min: 1, max: 60 }) }), {
    minLength: 1,
    maxLength: 5,
  });
  const property = fc.asyncProperty(pieces, fc.integer(), async (edit, seed) => {
    const random = new Random(seed);
    const analyser = await createAnalyser();
    const first = random.pick([0, 0.5, 3600]);
    const shown = edit.flatMap(({ from, count }) => frames.slice(from, from + count));
    let time = first;
    for (const frame of shown) {
      analyser.pushFrame({ ...frame, time });
      time += random.pick([0.04, 0.04, 0.04, 0.01, 0.3]);
    }
    analyser.pushAudio({
      time: first + random.uniform(-0.4, 1),
      sampleRate: SAMPLE_RATE,
      channels: 1,
      samples: sound.subarray(0, random.below(8 * SAMPLE_RATE)),
    });
    const { shots, transitions, turns, speakerChanges } = await analyser.finish();
    assert.equal(
      shots.map(({ start, startFrame }) => [start, startFrame]),
      [[first, 0], ...shots.slice(0, -1).map(({ end, endFrame }) => [end, endFrame])],
    );
    assert.is(shots.at(-1).endFrame, shown.length);
    const lists = [
      shots,
      transitions,
      turns,
      ...shots.flatMap(({ spans, faces }) => [spans, ...faces.map(({ speaking }) => speaking)]),
    ];
    for (const times of [
      ...lists.map((list) => list.flatMap(({ start, end }) => [start, end])),
      speakerChanges.map((change) => change.time),
    ]) {
      assert.ok(
        times.every((value, i) => Number.isFinite(value) && (i === 0 || value >= times[i - 1])),
        `${times}`,
      );
    }
    for (const { label, confidence } of shots) assert.ok(label === null || (confidence > 0 && confidence < 1));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("frames that are passed over after a jump back in time are reported", async () => {
  const analyser = await createAnalyser({ only: "shots" });
  for (const time of [0, 0.04, 500, 0.12]) analyser.pushFrame({ ...frames[0], time });
  assert.equal(
    (await analyser.finish()).warnings.map(({ code }) => code),
    ["TIMESTAMP_JUMP"],
  );
});

test("wrong options, frames and use are refused by name", async () => {
  await assertRefused(createAnalyser({ sensitivity: 2 }), "INVALID_OPTION", /sensitivity must be a number from 0 to 1/);
  await assertRefused(createAnalyser({ only: "faces" }), "INVALID_OPTION", /only must be one of shots, speakers/);
  await assertRefused(scan("examples/demo.mp4", { start: 100 }), "INVALID_OPTION", /start is 100 s/);
  const analyser = await createAnalyser();
  assert.throws(() => analyser.pushFrame({ ...frames[0], time: Number.NaN }), /time must be a finite number/);
  assert.throws(() => analyser.pushFrame({ ...frames[0], time: -40 }), /clock must start at zero or later/);
  assert.throws(() => analyser.pushFrame({ ...frames[0], time: 0, u: new Uint8Array(9) }), /plane u/);
  assert.throws(
    () => analyser.pushAudio({ time: 0, sampleRate: 8000, channels: 2, samples: new Float32Array(3) }),
    /whole channels/,
  );
  await analyser.finish();
  assert.throws(() => analyser.pushFrame({ ...frames[0], time: 0 }), /has finished/);
});

test.run();
