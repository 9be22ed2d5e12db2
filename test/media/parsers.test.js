import { readFileSync } from "node:fs";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { SpeechshotError } from "../../src/core/errors.js";
import { ByteQueue } from "../../src/media/ffmpeg/byte-queue.js";
import { invoke } from "../../src/media/ffmpeg/ffmpeg.js";
import { FrameIndexReader } from "../../src/media/ffmpeg/frame-index.js";
import { NutReader } from "../../src/media/ffmpeg/nut.js";
import { parseProbe, streamsOf } from "../../src/media/ffmpeg/probe.js";
import { exactRate } from "../../src/media/frame-rate.js";
import { peekInto } from "../../src/media/node/local-file.js";
import { mp4Sizes } from "../../src/media/node/mp4-sizes.js";
import { chooseFfmpeg } from "../../src/media/node/node-ffmpeg.js";
import { assertClose } from "../support/close.js";
import { DEMO, saved } from "./clips.js";

const SEEDED = { seed: 1, numRuns: 500 };

async function embeddedOutput(command) {
  const chunks = [];
  const consume = (output) => void chunks.push(output.take(output.length).slice());
  await invoke(await chooseFfmpeg({ decoder: "embedded" }), command.split(" "), { consume });
  return Buffer.concat(chunks);
}

// Both streams begin with bytes that NUT may elide.
const nut = await embeddedOutput(
  "-f lavfi -i color=s=4x2:r=10:d=1,format=yuv420p,geq=lum=gte(X\\,2):cb=128:cr=128 " +
    "-f lavfi -i sine=r=1000:d=1:samples_per_frame=50 -c:v rawvideo -c:a pcm_f32le -f nut pipe:1",
);

function framesOf(bytes, chunkSizes = [bytes.length]) {
  const queue = new ByteQueue();
  const reader = new NutReader(queue);
  const frames = [];
  for (let at = 0, i = 0; at < bytes.length; i++) {
    const size = chunkSizes[i % chunkSizes.length];
    queue.write(bytes.subarray(at, at + size));
    at += size;
    for (let frame = reader.peek(); frame; frame = reader.peek()) {
      frames.push({ format: frame.format, time: frame.time, bytes: [...reader.take()] });
    }
  }
  return { frames, unfinished: reader.unfinished };
}

/** Copies of the bytes with a few changed. */
function mutated(bytes, span = bytes.length) {
  return fc.array(fc.tuple(fc.nat(span - 1), fc.nat(255)), { minLength: 1, maxLength: 6 }).map((edits) => {
    const copy = Buffer.from(bytes);
    for (const [position, value] of edits) copy[position] = value;
    return copy;
  });
}

/** The parser may refuse its input, but only with our own error. */
function fuzz(inputs, check) {
  const property = fc.property(inputs, (input) => {
    try {
      check(input);
    } catch (error) {
      if (!(error instanceof SpeechshotError)) throw error;
    }
  });
  fc.assert(property, SEEDED);
}

test("NUT gives each picture and each run of sound, with its time", () => {
  const { frames, unfinished } = framesOf(nut);
  const [pictures, sounds] = ["video", "audio"].map((kind) => frames.filter(({ format }) => format.kind === kind));
  assertClose(
    pictures.map(({ time }) => time),
    [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9],
    1e-9,
  );
  assertClose(
    sounds.map(({ time }) => time),
    Array.from({ length: 20 }, (_, i) => i / 20),
    1e-9,
  );
  for (const { bytes } of pictures) assert.equal(bytes, [0, 0, 1, 1, 0, 0, 1, 1, 128, 128, 128, 128]);
  assert.equal(sounds[0].format, { kind: "audio", sampleRate: 1000, channels: 1 });
  assert.not.ok(unfinished);
  assert.ok(framesOf(nut.subarray(0, 1000)).unfinished);
});

test("NUT reads the same however it is chunked", () => {
  const whole = framesOf(nut);
  const sizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 });
  fc.assert(
    fc.property(sizes, (chunkSizes) => assert.equal(framesOf(nut, chunkSizes), whole)),
    { ...SEEDED, numRuns: 50 },
  );
});

test("broken NUT is refused, or gives whole frames at finite times", () => {
  fuzz(fc.oneof(mutated(nut), mutated(nut, 500)), (bytes) => {
    for (const { format, time, bytes: frame } of framesOf(bytes).frames) {
      assert.ok(Number.isFinite(time));
      assert.is(frame.length % (format.kind === "video" ? format.width * format.height * 1.5 : 4 * format.channels), 0);
    }
  });
});

test("the queue gives back what was written", () => {
  const steps = fc.array(fc.tuple(fc.nat(900_000), fc.nat(900_000)), { maxLength: 8 });
  const counting = Buffer.from(new Uint32Array(2_000_000).map((_, i) => i).buffer);
  const property = fc.property(steps, (sizes) => {
    const queue = new ByteQueue();
    for (const [written, wanted] of sizes) {
      const { taken, length } = queue;
      queue.write(counting.subarray(taken + length, taken + length + written));
      const count = Math.min(wanted, queue.length);
      assert.ok(counting.subarray(taken, taken + count).equals(queue.take(count)));
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 50 });
});

const DESCRIPTION = `Input #0, mpegts, from 'file:/capture.ts':
  Duration: 00:01:02.50, start: 900.250000, bitrate: 4396 kb/s
  Program 1
  Stream #0:2[0x65](eng): Audio: mp2 ([3][0][0][0] / 0x0003), 48000 Hz, mono, fltp, 192 kb/s
  Stream #0:3[0x66]: Video: mjpeg (Baseline), yuvj420p(pc), 4000x4000, 90k tbr, 90k tbn (attached pic)
  Program 2
  Stream #0:0[0x100]: Video: h264 (High) ([27][0][0][0] / 0x001B), yuv420p(tv, top first), 1440x1080 [SAR 4:3 DAR 16:9], 29.97 fps, 59.94 tbr, 90k tbn
  Stream #0:4[0x102](eng): Audio: ac3 (AC-3 / 0x332D4341), 0 channels, fltp
  Stream #0:5[0x103](eng): Audio: ac3 (AC-3 / 0x332D4341), 48000 Hz, 5.1(side), fltp, 448 kb/s`;

test("a description gives the picture, and the sound of the same programme", () => {
  const probe = parseProbe(DESCRIPTION.split("\n"));
  assert.equal([probe.start, probe.video.id, probe.audio.id, probe.audio.ordinal], [900.25, 0, 5, 2]);
  const exactFrameRate = { numerator: 30000, denominator: 1001 };
  assert.equal(streamsOf(probe), {
    duration: 62.5,
    video: { width: 1920, height: 1080, frameRate: 30000 / 1001, exactFrameRate, startTimecode: null },
    audio: { sampleRate: 48000, channels: 6 },
  });
});

test("a garbled description is refused, or gives finite figures", () => {
  fuzz(mutated(Buffer.from(DESCRIPTION)), (bytes) => {
    const probe = parseProbe(String(bytes).split("\n"));
    const { duration, video, audio } = probe ? streamsOf(probe) : {};
    const figures = [duration, video?.width, video?.height, video?.frameRate, audio?.sampleRate, audio?.channels];
    assert.ok(figures.every((figure) => Number.isFinite(figure ?? 0)));
  });
});

test("a garbled packet listing gives no index, or one in order", () => {
  const listing =
    "#tb 0: 1/25\n0, -1, 0, 1, 9, 0x1\n0, 0, 2, 1, 9, 0x1, F=0x0\n0, 1, 1, 1, 9, 0x1, F=0x0\n0, 2, 3, 1, 9, 0x1\n";
  const indexOf = (bytes) => {
    const [queue, reader] = [new ByteQueue(), new FrameIndexReader()];
    queue.write(bytes);
    reader.consume(queue);
    return reader.finish();
  };
  assert.equal(indexOf(Buffer.from(listing)), {
    times: Float64Array.of(0, 0.04, 0.08, 0.12),
    keyTimes: [0, 0.12],
    closedGroups: true,
    reordering: 0.08,
    layered: false,
  });
  fuzz(mutated(Buffer.from(listing)), (bytes) => {
    assert.ok((indexOf(bytes)?.times ?? []).every((time, i, all) => Number.isFinite(time) && !(time <= all[i - 1])));
  });
});

test("an MP4's sizes are read from its headers, whatever is wrong with them", () => {
  assert.equal(peekInto(DEMO, mp4Sizes)[0], { width: 640, height: 360 });
  const property = fc.property(mutated(readFileSync(DEMO).subarray(0, 60_000), 300), (bytes) => {
    assert.ok(peekInto(saved("headers.mp4", bytes), mp4Sizes).length <= 2);
  });
  fc.assert(property, { ...SEEDED, numRuns: 200 });
});

test("a rounded rate becomes the exact one", () => {
  const exact = [23.98, 25, 59.94, 12.5, 119.88]
    .map(exactRate)
    .map(({ numerator, denominator }) => `${numerator}/${denominator}`);
  assert.equal(exact, ["24000/1001", "25/1", "60000/1001", "25/2", "120000/1001"]);
});

test.run();
