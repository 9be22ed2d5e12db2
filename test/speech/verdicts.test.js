import { test } from "uvu";
import * as assert from "uvu/assert";
import { median } from "../../src/core/numbers.js";
import { coverage } from "../../src/core/spans.js";
import { assertClose } from "../support/close.js";
import { analyse, framesIn, LABELS, SAMPLE_RATE, soundIn } from "../support/demo.js";

const [presenter, , voiceOver, guest] = LABELS.shots.map(({ start }) => ({ start, end: start + 6 }));
const onlyShot = async (...scanned) => {
  const { shots } = await analyse(...scanned);
  assert.is(shots.length, 1);
  return shots[0];
};

/** The middle halves of two pictures, side by side. */
function splitScreen(left, right) {
  const planes = ["y", "u", "v"].map((name, i) => {
    const width = left.width / (i === 0 ? 1 : 2);
    const from = (at) => at - (at % width) + (at % (width / 2)) + width / 4;
    return [name, left[name].map((_, at) => (at % width < width / 2 ? left : right)[name][from(at)])];
  });
  return { ...left, ...Object.fromEntries(planes) };
}

test("a face with its own voice is a speech shot, by its lips", async () => {
  const { label, confidence, evidence, faces, spans } = await onlyShot(framesIn(presenter), soundIn(presenter));
  assert.equal([label, evidence.stage, evidence.face, faces.length], ["speech", "lips", 0, 1]);
  assert.ok(confidence > 0.9);
  assertClose(evidence.offset, 0, 0.06);
  assert.ok(coverage(faces[0].speaking, { start: 0, end: 6 }) > 5);
  assert.equal(
    spans.map((span) => span.label),
    ["speech"],
  );
});

test("the same face with another's voice is narrated", async () => {
  const { label, faces, spans, evidence } = await onlyShot(framesIn(presenter), soundIn(voiceOver));
  assert.equal([label, faces[0].speaking, evidence.offset], ["narrated", [], null]);
  assert.equal(
    spans.map((span) => span.label),
    ["narrated"],
  );
});

test("sound that is out of sync is still matched, and the offset is reported", async () => {
  const inSync = await onlyShot(framesIn(guest), soundIn(guest));
  for (const soundStart of [-0.24, 0.2]) {
    const { label, evidence } = await onlyShot(framesIn(guest), soundIn(guest), { soundStart });
    assert.is(label, "speech");
    assertClose(evidence.offset - inSync.evidence.offset, soundStart, 0.021);
  }
});

test("a photograph under its subject's own voice is surely narrated", async () => {
  const frames = framesIn(presenter);
  const { label, evidence } = await onlyShot(
    frames.map(() => frames[10]),
    soundIn(presenter),
  );
  assert.equal([label, evidence.stage], ["narrated", "lips"]);
  assert.ok(evidence.lipSync < 0.05);
});

test("a face under music, or in silence, is neither", async () => {
  const notes = (time) =>
    [220, 277, 330].map((hertz) => Math.sin(2 * Math.PI * hertz * 1.5 ** (Math.floor(2 * time) % 3) * time));
  const music = soundIn(presenter).map((_, i) => 0.1 * notes(i / SAMPLE_RATE).reduce((a, b) => a + b));
  for (const sound of [music, music.map(() => 0)]) {
    const { label, evidence } = await onlyShot(framesIn(presenter), sound);
    assert.equal([label, evidence.stage], ["other", "sound"]);
  }
});

test("a photograph in silence is not a speech shot", async () => {
  const { label, evidence } = await onlyShot(
    Array(150).fill(framesIn(presenter)[10]),
    new Float32Array(6 * SAMPLE_RATE),
  );
  assert.equal([label, evidence.stage], ["other", "sound"]);
});

test("without sound nothing is classified", async () => {
  const { shots, warnings } = await analyse(framesIn(presenter), new Float32Array());
  assert.equal([shots[0].label, shots[0].confidence, warnings[0].code], [null, null, "NO_AUDIO"]);
});

test("of two talking faces, the one heard is named", async () => {
  const others = framesIn(voiceOver);
  const frames = framesIn(guest).map((frame, i) => splitScreen(others[i], frame));
  const { label, faces, evidence } = await onlyShot(frames, soundIn(guest));
  assert.equal([label, faces.length], ["speech", 2]);
  assert.ok(faces[evidence.face].box.x > 0.45);
  assert.equal(
    faces.map(({ speaking }) => speaking.length > 0),
    faces.map((_, i) => i === evidence.face),
  );
});

test("a take whose sound passes to a voice-over is split where it does", async () => {
  const [take] = LABELS.shots;
  const errors = [];
  for (const handover of [3, 3.5, 4, 4.5, 5]) {
    const sound = soundIn(take);
    const from = handover * SAMPLE_RATE;
    sound.set(soundIn(voiceOver).subarray(0, sound.length - from), from);
    const { label, spans } = await onlyShot(framesIn(take), sound);
    assert.equal([label, ...spans.map((span) => span.label)], ["speech", "speech", "narrated"]);
    errors.push(Math.abs(spans[0].end - handover));
  }
  // Another voice may agree with the lips by chance for a second, so only the typical error is small.
  assert.ok(median(errors) < 0.5, `${errors}`);
});

test("the frame rate does not change the verdict", async () => {
  const frames = framesIn(presenter);
  for (const frameRate of [12.5, 30, 60]) {
    const resampled = Array.from({ length: 6 * frameRate }, (_, i) => frames[Math.floor((i * 25) / frameRate)]);
    assert.is((await onlyShot(resampled, soundIn(presenter), { frameRate })).label, "speech", `${frameRate} fps`);
  }
});

test("a face that falls silent in a long take is a speech shot, and speaks only where it is heard", async () => {
  const frames = framesIn(presenter);
  const sound = new Float32Array(50 * SAMPLE_RATE);
  sound.set(soundIn(presenter));
  const { label, spans } = await onlyShot([...frames, ...Array(44 * 25).fill(frames.at(-1))], sound);
  assert.equal([label, ...spans.map((span) => span.label)], ["speech", "speech"]);
  assertClose(spans[0].end, 6, 0.5);
});

test("a photograph held as one long frame is narrated", async () => {
  const held = { ...framesIn(presenter)[10], duration: 6 };
  assert.is((await onlyShot([held], soundIn(voiceOver))).label, "narrated");
});

test("video too slow to read lips from gives no sure verdict against the speaker", async () => {
  const { shots } = await analyse(
    framesIn(guest).filter((_, i) => i % 8 === 0),
    soundIn(guest),
    { frameRate: 25 / 8 },
  );
  assert.ok(shots.every(({ label, confidence }) => label === "speech" || confidence < 0.7));
});

test("a picture padded to portrait keeps its label", async () => {
  const padded = ({ width, height, y, u, v }) => {
    const plane = (bytes, black) =>
      Buffer.concat([Buffer.alloc(bytes.length, black), bytes, Buffer.alloc(bytes.length, black)]);
    return { width, height: 3 * height, y: plane(y, 16), u: plane(u, 128), v: plane(v, 128) };
  };
  assert.is((await onlyShot(framesIn(voiceOver).map(padded), soundIn(voiceOver))).label, "narrated");
});

test("detail adds the face's path, and lips that open with the loudness", async () => {
  const { faces, trace } = await onlyShot(framesIn(presenter), soundIn(presenter), { detail: true });
  assert.ok(faces[0].path.length > 12);
  const openingWhere = (passes) => {
    const chosen = trace.lipOpening.filter((_, i) => passes(trace.loudness[i]));
    return chosen.reduce((a, b) => a + b) / chosen.length;
  };
  assert.ok(openingWhere((loudness) => loudness > 0.85) > openingWhere((loudness) => loudness < 0.5) + 0.05);
});

test.run();
