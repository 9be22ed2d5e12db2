import { createReadStream, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { needing } from "../support/needs.js";
import { clip, DECODERS, folder, H264, pattern, saved, wav } from "./clips.js";
import { assertRefused, readFile } from "./read.js";

const withFfmpeg = needing(test, "ffmpeg");

/** Runs the work with a temporary folder of its own, which it must leave empty. */
async function leavingNoFiles(name, work) {
  const original = { ...process.env };
  const temporary = join(folder, name);
  mkdirSync(temporary);
  process.env.TMPDIR = temporary;
  try {
    await work();
  } finally {
    delete process.env.TMPDIR;
    Object.assign(process.env, original);
  }
  assert.equal(readdirSync(temporary), []);
}

test("the embedded decoder needs no other program", async () => {
  const { streams, sounds } = await readFile(wav(2), { decoder: "embedded" });
  assert.equal(streams, { duration: 2, video: null, audio: { sampleRate: 8000, channels: 1 } });
  assert.is(sounds.at(-1).end, 2);
});

withFfmpeg("every kind of input reads the same, with the MP4's index at its end", async () => {
  const path = clip("index-last.mp4")`${pattern(1)} ${H264}`;
  const bytes = readFileSync(path);
  const expected = await readFile(path);
  async function* inPieces() {
    for (let i = 0; i < bytes.length; i += 1000) yield new Uint8Array(bytes.subarray(i, i + 1000));
  }
  await leavingNoFiles("kinds", async () => {
    for (const input of [
      () => pathToFileURL(path),
      () => pathToFileURL(path).href,
      () => bytes,
      () => new Uint8Array(bytes).buffer,
      () => new Blob([bytes]),
      () => new Blob([bytes]).stream(),
      () => new Response(bytes),
      () => createReadStream(path),
      inPieces,
    ]) {
      assert.equal(await readFile(input()), expected, String(input));
    }
    assert.equal((await readFile(inPieces(), { decoder: "embedded" })).frames, expected.frames);
  });
});

withFfmpeg("any name is only a name", async () => {
  for (const name of ["two words é.wav", "concat:a|b.wav", "100%d.wav", "-i.wav", "line\nbreak.wav", "no-extension"]) {
    for (const decoder of DECODERS) {
      assert.is((await readFile(relative(".", saved(name, wav(1))), { decoder })).sounds.at(-1).end, 1, name);
    }
  }
});

test("what cannot be read is refused with its cause", async () => {
  await assertRefused(readFile(join(folder, "absent.mp4")), "INPUT_NOT_FOUND");
  await assertRefused(readFile(folder), "INPUT_UNREADABLE", /folder/);
  await assertRefused(readFile(saved("empty.mp4")), "INPUT_EMPTY");
  await assertRefused(readFile(new Blob([])), "INPUT_EMPTY");
  await assertRefused(readFile(new Response("gone", { status: 404 })), "INPUT_UNREADABLE", /404/);
  await assertRefused(readFile(42), "INVALID_OPTION");
  await assertRefused(readFile(Buffer.from("Dear editor, here is no video.")), "NOT_MEDIA");
});

test("a stream that breaks or is cancelled leaves no file", async () => {
  await leavingNoFiles("broken", async () => {
    async function* breaking() {
      yield wav(1);
      throw new Error("connection lost");
    }
    await assertRefused(readFile(breaking()), "INPUT_UNREADABLE", /connection lost/);
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 20);
    await assertRefused(readFile(new ReadableStream(), { signal: controller.signal }), "ABORTED");
  });
});

withFfmpeg("a file cannot name another file to be opened", async () => {
  const other = clip("other.ts")`${pattern(1)} ${H264}`;
  const lists = [
    saved("concat.mp4", "ffconcat version 1.0\nfile other.ts\n"),
    saved("playlist.m3u8", `#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n${other}\n#EXT-X-ENDLIST\n`),
    clip("manifest.mpd")`-i ${other} -an -c copy -tag:v avc1 -f dash`,
  ];
  for (const decoder of DECODERS) {
    for (const list of lists) await assertRefused(readFile(list, { decoder }), "NOT_MEDIA");
  }
});

withFfmpeg("a file past a limit is refused before any frame is pushed", async () => {
  const grey = (name, settings, frames = 1) =>
    clip(name)`-f lavfi -i ${`color=${settings}`} -frames:v ${String(frames)} -c:v mjpeg`;
  const pushFrame = () => assert.unreachable("a frame was pushed");
  for (const [path, message] of [
    [grey("huge.mkv", "s=9000x8000"), /megapixels/],
    [grey("wide.mkv", "s=20000x16"), /side of the picture/],
    [grey("fast.mov", "s=16x16:r=5000", 100), /frame rate/],
    [clip("fine.wav")`-f lavfi -i sine=r=1000000:d=0.01`, /sample rate/],
  ]) {
    for (const decoder of DECODERS) {
      await assertRefused(readFile(path, { decoder }, {}, { pushFrame }), "LIMIT_EXCEEDED", message);
    }
  }
  await assertRefused(readFile(grey("long.mkv", "s=16x16:r=1/3600", 30)), "LIMIT_EXCEEDED", /24 hours/);
});

withFfmpeg("the audio track is the default one, or the one asked for", async () => {
  const path = clip("tracks.mkv")`${pattern(1)} -map 0 -map 1 -map 1 ${H264} -c:a flac -ac:a:1 2
    -disposition:a:0 0 -disposition:a:1 default`;
  for (const decoder of DECODERS) {
    for (const [audioTrack, channels] of [
      [undefined, 2],
      [0, 1],
      [1, 2],
    ]) {
      const { streams, sounds } = await readFile(path, { decoder, audioTrack });
      assert.equal([streams.audio.channels, sounds[0].channels], [channels, channels]);
    }
    await assertRefused(readFile(path, { decoder, audioTrack: 2 }), "INVALID_OPTION", /2 tracks/);
  }
});

withFfmpeg("the picture is described as displayed, with its exact rate and timecode", async () => {
  const path = clip("described.mov")`${pattern(1)} ${H264} -vf setsar=3/2 -r 30000/1001 -timecode 10:00:00;02`;
  const { frameRate, ...video } = (await readFile(path)).streams.video;
  const exactFrameRate = { numerator: 30000, denominator: 1001 };
  assert.equal(video, { width: 240, height: 90, exactFrameRate, startTimecode: "10:00:00;02" });
  assert.is(frameRate, 30000 / 1001);
});

test.run();
