import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { assertClose } from "../support/close.js";
import { filesIn, folderWith, speechshot } from "../support/command.js";
import { needing } from "../support/needs.js";

const withFfmpeg = needing(test, "ffmpeg");
const CLICK = 5;
const from = (first, end) => Array.from({ length: end - first }, (_, i) => first + i);
const ffmpeg = (...args) => execFileSync("ffmpeg", ["-v", "error", ...args], { maxBuffer: 1e8 });

/**
 * Makes a video whose frames show their numbers as two shades, with a click at five seconds, and stores a result for it
 * that has speech shots over these ranges of frames.
 */
async function numbered(cwd, name, ranges, { size = "64x48", rate = "25", flags = "" } = {}) {
  const picture = `nullsrc=${size}:r=${rate}:d=8,geq='20+12*if(lt(X,W/2),mod(N,16),floor(N/16))':128:128`;
  const sound = `aevalsrc='0.8*between(t,${CLICK},${CLICK}.004)':d=8:s=48000`;
  const encoding = `-pix_fmt yuv420p -g 100 -sc_threshold 0 ${flags}`.trim().split(" ");
  ffmpeg("-f", "lavfi", "-i", picture, "-f", "lavfi", "-i", sound, ...encoding, `file:${join(cwd, name)}`);
  const result = JSON.parse((await speechshot(["scan", `./${name}`, "--only", "shots", "-f", "json"], { cwd })).stdout);
  const [shot] = result.shots;
  const timeOf = (frame) => shot.start + frame / result.media.video.frameRate;
  result.shots = ranges.map(([first, end]) => ({
    ...shot,
    label: "speech",
    start: timeOf(first),
    end: timeOf(end),
    keyFrames: [timeOf(end - 1), timeOf(first)],
  }));
  writeFileSync(join(cwd, name.replace(/\.\w+$/, ".json")), JSON.stringify(result));
}

function numbersIn(path) {
  const grey = "crop=iw/2:8,scale=16:1:flags=area:out_range=tv,format=yuv444p,extractplanes=y";
  const bytes = ffmpeg("-i", `file:${path}`, "-vf", grey, "-f", "rawvideo", "-");
  const digit = (at) => Math.round((bytes[at] - 20) / 12);
  return from(0, bytes.length / 16).map((frame) => digit(frame * 16 + 3) + 16 * digit(frame * 16 + 12));
}

function clicksIn(path) {
  const bytes = ffmpeg("-i", `file:${path}`, "-ac", "1", "-ar", "8000", "-f", "u8", "-");
  const loud = from(0, bytes.length).filter((i) => bytes[i] > 170);
  return loud.filter((sample, i) => !(sample - loud[i - 1] < 400)).map((sample) => sample / 8000);
}

for (const [name, decoder, flags] of [
  ["-it's 100%: a.mp4", "system", ""],
  ["a.mkv", "embedded", "-c:a flac"],
  ["a.ts", "system", "-c:v libx264 -c:a aac"],
  ["a.mxf", "system", "-q:v 2"],
]) {
  withFfmpeg(`clips and key frames of ${name} are frame-accurate through the ${decoder} ffmpeg`, async () => {
    const cwd = folderWith();
    await numbered(
      cwd,
      name,
      [
        [3, 4],
        [113, 141],
        [190, 200],
      ],
      { flags },
    );
    const extract = (...more) =>
      speechshot(["extract", `./${name}`, "--results", ".", "--decoder", decoder, ...more], { cwd });
    assert.is((await extract("--out", "clips")).stderr, "Wrote 3 clips to clips.\n");
    const clips = filesIn(join(cwd, "clips")).map((file) => join(cwd, "clips", file));
    assert.equal(clips.map(numbersIn), [[3], from(113, 141), from(190, 200)]);
    assertClose(clicksIn(clips[1]), [CLICK - 113 / 25], 0.003, "the click");
    await extract("--out", "stills", "--key-frames");
    const stills = filesIn(join(cwd, "stills")).flatMap((file) => numbersIn(join(cwd, "stills", file)));
    assert.equal(stills, [3, 113, 140, 190, 199]);
  });
}

for (const decoder of ["system", "embedded"]) {
  withFfmpeg(`a reel of different sizes and rates stays in sync through the ${decoder} ffmpeg`, async () => {
    const cwd = folderWith();
    await numbered(cwd, "a.mp4", [
      [10, 30],
      [120, 135],
    ]);
    await numbered(cwd, "b.mp4", [[0, 12]], { size: "64x64", rate: "12", flags: "-an" });
    await numbered(cwd, "c.mp4", [[135, 165]], { size: "128x72", rate: "30000/1001" });
    const { stderr } = await speechshot(
      ["extract", ".", "--results", ".", "--reel", "reel.mp4", "--decoder", decoder],
      { cwd },
    );
    assert.is(stderr, "Wrote 4 shots (00:00:03.400) to reel.mp4.\n");
    const numbers = numbersIn(join(cwd, "reel.mp4"));
    assert.equal(numbers.slice(0, 35), [...from(10, 30), ...from(120, 135)]);
    assert.equal([...new Set(numbers.slice(35, 60))], from(0, 12));
    assertClose([numbers[60], numbers[84], numbers.length], [135, 164, 85], 0);
    assertClose(clicksIn(join(cwd, "reel.mp4")), [1, 2.4 + CLICK - 4.5045], 0.003, "the clicks");
    assert.is(filesIn(cwd).length, 7);
  });
}

withFfmpeg("nothing is overwritten unless told, and an input never", async () => {
  const cwd = folderWith({ "reel.mp4": "mine", "clips/a.00-00-00.400.mp4": "mine" });
  await numbered(cwd, "a.mp4", [[10, 20]]);
  const extract = (...more) => speechshot(["extract", "a.mp4", "--results", "a.json", ...more], { cwd });
  for (const flags of [
    ["--reel", "reel.mp4"],
    ["--out", "clips"],
  ]) {
    const { status, stderr } = await extract(...flags);
    assert.is(status, 1);
    assert.match(stderr, "exists (--force replaces it)");
  }
  for (const file of ["reel.mp4", "clips/a.00-00-00.400.mp4"]) assert.is(readFileSync(join(cwd, file), "utf8"), "mine");
  assert.match((await extract("--reel", "a.mp4", "--force")).stderr, "is an input");
  assert.is((await extract("--reel", "reel.mp4", "--force")).status, 0);
  assert.equal(numbersIn(join(cwd, "reel.mp4")), from(10, 20));
});

withFfmpeg("a report has a picture of each shot, from a scan, a pipe or a stored result", async () => {
  const cwd = folderWith();
  await numbered(cwd, "a.mp4", [
    [0, 50],
    [50, 200],
  ]);
  const pictures = async (args, input) =>
    new Set((await speechshot([...args, "-f", "html"], { cwd, input })).stdout.match(/data:image\/jpeg[^"')]+/g)).size;
  assert.is(await pictures(["export", "a.json", "--media", "a.mp4"]), 2);
  await speechshot(["scan", "a.mp4", "--only", "shots", "--out", "out"], { cwd });
  const { length } = JSON.parse(readFileSync(join(cwd, "out/a.json"), "utf8")).shots;
  assert.is(await pictures(["export", "out"]), length);
  assert.is(await pictures(["scan", "-", "--only", "shots"], readFileSync(join(cwd, "a.mp4"))), length);
});

test.run();
