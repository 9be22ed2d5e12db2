import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { suite } from "uvu";
import * as assert from "uvu/assert";
import { needingChromium } from "../support/browser.js";
import { assertClose } from "../support/close.js";
import { folderWith } from "../support/command.js";
import { hasProgram, needing } from "../support/needs.js";
import { DEMO, scanInPage, siteWith, withChromium } from "./support.js";

const test = suite("WebCodecs");
const { openFolder } = withChromium(test);
const inChromium = hasProgram("ffmpeg") ? needingChromium(test) : needing(test, "ffmpeg");
const folder = folderWith();

const H264 = "-c:v libx264 -preset ultrafast -g 25";
const CUT = 6.76;

/** The demo's first eight seconds, a speech shot and the start of another, through these ffmpeg options. */
function variant(name, options, input = DEMO) {
  const path = join(folder, name);
  execFileSync("ffmpeg", ["-v", "error", "-y", "-t", "8", "-i", input, ...options.split(" "), path]);
  return path;
}

function edited(path, edit) {
  writeFileSync(path, edit(readFileSync(path)));
  return path;
}

/** Sets the first track's display matrix, as ffmpeg 5 cannot write a flip. */
const withMatrix = (a, b, c, d) => (bytes) => {
  const matrix = bytes.indexOf("tkhd") + 44;
  for (const [offset, value] of [
    [0, a],
    [4, b],
    [12, c],
    [16, d],
  ])
    bytes.writeInt32BE(value * 65536, matrix + offset);
  return bytes;
};

let opening;
async function scanned(path, options) {
  opening ??= openFolder(siteWith());
  return scanInPage((await opening).page, path, options);
}

const SAME_AS_CLEAN = {
  "10-bit 4:2:2": () => variant("a.mp4", `${H264} -pix_fmt yuv422p10le`),
  "full-range 4:4:4 of an odd size": () => variant("a.mp4", `${H264} -vf scale=639:359 -pix_fmt yuvj444p`),
  "a rotation": () => edited(variant("a.mp4", `${H264} -vf transpose=cclock`), withMatrix(0, 1, -1, 0)),
  "a rotation and a flip": () => edited(variant("a.mp4", `${H264} -vf transpose=cclock_flip`), withMatrix(0, 1, 1, 0)),
  "non-square pixels": () => variant("a.mp4", `${H264} -vf scale=480:360,setsar=4/3`),
  "a variable frame rate, fragmented": () =>
    variant("a.mp4", `${H264} -vf select=gt(t\\,5)+mod(n+1\\,3) -vsync vfr -movflags frag_keyframe+empty_moov`),
  "MPEG-TS that starts far from zero": () => variant("a.ts", "-c copy -output_ts_offset 5000"),
  "Matroska with one channel inverted": () => variant("a.mkv", "-c:v copy -af pan=stereo|c0=c0|c1=-1*c0 -c:a flac"),
  "WebM with alpha and Opus": () =>
    variant("a.webm", "-c:v libvpx -deadline realtime -cpu-used 8 -b:v 1M -auto-alt-ref 0 -pix_fmt yuva420p"),
  "MOV with 5.1 PCM at 96 kHz": () => variant("a.mov", "-c:v copy -ac 6 -ar 96000 -c:a pcm_s24le"),
};

let clean;
for (const [name, make] of Object.entries(SAME_AS_CLEAN)) {
  inChromium(`${name} gives what the clean clip gives`, async () => {
    clean ??= await scanned(variant("clean.mp4", "-c copy"));
    const { media, shots, warnings, message } = await scanned(make());
    assert.equal(warnings, [], message);
    assertClose([media.video.width, media.video.height], [640, 360], 1, "size");
    assertClose(shots.map(({ start }) => start).slice(1), [CUT], 0.04, "cut");
    assert.equal(
      shots.map(({ label }) => label),
      ["speech", "other"],
    );
    const [face, cleanFace] = [shots, clean.shots].map(([{ faces }]) => Object.values(faces[0].box));
    assertClose(face, cleanFace, 0.02, "face");
    assertClose(shots[0].evidence.offset, clean.shots[0].evidence.offset, 0.04, "offset");
  });
}

inChromium("an edit list moves the clock, and what it cuts is not counted", async () => {
  const path = join(folder, "cut.mp4");
  execFileSync("ffmpeg", ["-v", "error", "-ss", "3", "-t", "5", "-i", DEMO, "-c", "copy", path]);
  const { shots } = await scanned(path, { only: "shots" });
  assert.equal(
    shots.map(({ start, startFrame }) => [start, startFrame]),
    [
      [0, 0],
      [3.76, 94],
    ],
  );
});

inChromium("the clock counts on through a jump in a broadcast's timestamps", async () => {
  const parts = [0, 600].map((offset) => readFileSync(variant("part.ts", `${H264} -output_ts_offset ${offset}`)));
  const { shots, warnings } = await scanned(
    edited(join(folder, "part.ts"), () => Buffer.concat(parts)),
    { only: "shots" },
  );
  assertClose(shots.map(({ start }) => start).slice(1), [CUT, 8, 8 + CUT], 0.1, "cut");
  assert.equal(
    warnings.map(({ code }) => code),
    ["TIMESTAMP_JUMP"],
  );
});

inChromium("a time range and a fast scan number their frames as a whole scan does", async () => {
  const frames = ({ shots }) => shots.map(({ startFrame, endFrame }) => [startFrame, endFrame]);
  const path = variant("a.mp4", `${H264} -bf 2`);
  assert.equal(frames(await scanned(path, { only: "shots", start: 5, end: 7.5 })), [
    [125, 169],
    [169, 188],
  ]);
  assert.equal(frames(await scanned(path, { only: "shots", fast: true })), [
    [0, 169],
    [169, 200],
  ]);
});

inChromium("damage is a warning and no cut", async () => {
  const spoil = (bytes) => bytes.fill(0, bytes.length >> 2, (bytes.length >> 2) + 40_000);
  const { shots, warnings, media } = await scanned(edited(variant("a.mp4", H264), spoil));
  assert.equal(
    warnings.map(({ code }) => code),
    ["DAMAGED"],
  );
  assert.equal(
    shots.map(({ start, startFrame }) => [start, startFrame]),
    [
      [0, 0],
      [CUT, 169],
    ],
  );
  assertClose(media.duration, 8, 0.1);
});

for (const [name, options] of [
  ["a.mp4", "-c copy -movflags faststart"],
  ["a.mkv", "-c copy"],
]) {
  inChromium(`a truncated ${name} gives what was readable, and says so`, async () => {
    const { warnings, media } = await scanned(
      edited(variant(name, options), (bytes) => bytes.subarray(0, bytes.length / 2)),
      { only: "shots" },
    );
    assert.ok(warnings.some(({ code }) => code === "TRUNCATED"));
    assert.ok(media.duration > 1 && media.duration < 7);
  });
}

for (const [name, options, code, words] of [
  ["a.ts", "-c:v mpeg2video", "UNSUPPORTED_CODEC", "MPEG-2 video"],
  ["a.mkv", "-c:v mpeg4", "UNSUPPORTED_CODEC", "MPEG4/ISO/ASP video"],
  ["a.mkv", "-c:v copy -c:a wavpack", "UNSUPPORTED_CODEC", "WAVPACK4 audio"],
  ["a.avi", "-c:v mjpeg", "UNSUPPORTED_CODEC", "AVI"],
  ["a.mkv", "-c:v ffv1 -s 16400x16", "LIMIT_EXCEEDED", "side of the picture"],
]) {
  inChromium(`${name} made with ${options} is refused by name`, async () => {
    const error = await scanned(variant(name, `-t 0.2 ${options}`));
    assert.is(error.code, code);
    assert.match(error.message, words);
  });
}

inChromium("the start timecode is read, drop-frame too", async () => {
  for (const [name, rate, timecode] of [
    ["a.mov", "25", "10:00:01:07"],
    ["a.mp4", "30000/1001", "01:23:45;12"],
  ]) {
    const { media } = await scanned(variant(name, `${H264} -t 0.2 -r ${rate} -timecode ${timecode}`), {
      only: "shots",
    });
    assert.is(media.video.startTimecode, timecode);
  }
});

inChromium("sound alone is scanned, from the chosen track", async () => {
  const { media, warnings } = await scanned(variant("a.mka", "-map 0:a -map 0:a -ar:a:1 16000 -c:a flac"), {
    audioTrack: 1,
  });
  assert.is(media.audio.sampleRate, 16000);
  assert.equal(
    warnings.map(({ code }) => code),
    ["NO_VIDEO"],
  );
});

test.run();
