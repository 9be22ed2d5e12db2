import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { CHAPTER_SECONDS } from "../../src/analysis/chapters.js";
import { threadsFor } from "../../src/platform/chapters/shared-reader.js";
import { clip, DEMO, H264, overwritten } from "../media/clips.js";
import { folderWith, speechshot, start, until } from "../support/command.js";
import { analyse, framesIn, LABELS, soundIn } from "../support/demo.js";
import { hasProgram, needing } from "../support/needs.js";

const withFfmpeg = needing(test, "ffmpeg and sh", hasProgram("ffmpeg") && hasProgram("sh"));

/** The demo, small and over and over, for a little more than five minutes. */
function longFile(name, encoding) {
  const once = clip(`once-${name}`)`-i ${DEMO} -s 256x144 ${H264} ${encoding}`;
  return clip(name)`-stream_loop 11 -i ${once} -c copy`;
}

/** An environment whose ffmpeg notes the process id and the seek of each run. */
function spy() {
  const real = String(execFileSync("which", ["ffmpeg"])).trim();
  const folder = folderWith({ runs: "" });
  const [program, log] = ["ffmpeg", "runs"].map((name) => join(folder, name));
  writeFileSync(program, `#!/bin/sh\necho "$$ $*" >> '${log}'\nexec '${real}' "$@"\n`);
  chmodSync(program, 0o755);
  const seeks = () => [...readFileSync(log, "utf8").matchAll(/^(\d+) .* -ss (\S+)/gm)];
  return { env: { ...process.env, PATH: folder + delimiter + process.env.PATH }, seeks };
}

async function scanBothWays(file) {
  const { env, seeks } = spy();
  const scan = (jobs) => speechshot(["scan", file, "--format", "json", "--detail", "--jobs", jobs], { env });
  const [alone, shared] = await Promise.all([scan("1"), scan("4")]);
  assert.equal([alone.status, shared.status], [0, 0], shared.stderr);
  const minutes = seeks().map(([, , seconds]) => Math.round(seconds / CHAPTER_SECONDS));
  return { alone: alone.stdout, shared: shared.stdout, minutes: minutes.sort() };
}

for (const [name, encoding] of Object.entries({
  "reordered.mp4": "-r 15000/1001 -bf 3 -g 70 -video_track_timescale 16000 -c:a copy",
  "rounded.mkv": "-r 12 -g 50 -c:a flac",
})) {
  withFfmpeg(`threads that share a long file's chapters give the same bytes as one pass: ${name}`, async () => {
    const { alone, shared, minutes } = await scanBothWays(longFile(name, encoding));
    assert.ok(alone === shared);
    assert.equal(minutes, [1, 2, 3, 4, 5]);
    assert.ok(JSON.parse(shared).shots.filter(({ label }) => label === "speech").length > 10);
  });
}

withFfmpeg("a damaged file is scanned again in one pass, with its warnings", async () => {
  const sound = longFile("sound.mp4", "-r 5 -c:a copy");
  const { alone, shared, minutes } = await scanBothWays(
    overwritten("damaged.mp4", sound, statSync(sound).size >> 2, 20_000),
  );
  assert.ok(minutes.includes(1));
  assert.equal(JSON.parse(shared).media, JSON.parse(alone).media);
  assert.is(JSON.parse(shared).warnings[0].code, "DAMAGED");
});

withFfmpeg("a stream that decodes inexactly after a seek gives the same bytes too", async () => {
  const refreshed = "-r 8 -bf 2 -x264-params intra-refresh=1:scenecut=0:keyint=100 -c:a copy";
  const { alone, shared, minutes } = await scanBothWays(
    clip("refresh.mp4")`-stream_loop 11 -i ${DEMO} -s 192x108 ${H264} ${refreshed}`,
  );
  assert.equal([alone === shared, minutes.length > 0], [true, true]);
});

withFfmpeg("frames before the first key frame are not lost to sharing", async () => {
  const whole = longFile("whole.mkv", "-c:v mpeg4 -r 5 -g 25 -sc_threshold 1000000000 -c:a flac");
  const { alone, shared } = await scanBothWays(clip("headless.mkv")`-i ${whole} -ss 1.5 -c copy -copyinkf`);
  assert.ok(alone === shared);
});

withFfmpeg("a file whose chapters would fill the memory is read in one pass", async () => {
  const second = clip("second.mp4")`-i ${DEMO} -t 1 -s 16x16 -r 100 ${H264} -c:a aac`;
  const { env, seeks } = spy();
  const file = clip("rapid.mp4")`-stream_loop 301 -i ${second} -c copy`;
  assert.is((await speechshot(["scan", file, "--jobs", "4"], { env })).status, 0);
  assert.equal(seeks(), []);
});

withFfmpeg("an interrupt leaves no helper's ffmpeg running", async () => {
  const { env, seeks } = spy();
  const { child, done } = start(["scan", longFile("interrupted.mp4", "-c:a copy"), "--jobs", "4"], { env });
  await until(() => seeks().length > 0, "a helper to start");
  child.kill("SIGINT");
  assert.is((await done).status, 130);
  for (const [, pid] of seeks()) assert.throws(() => process.kill(Number(pid), 0), /ESRCH/);
});

test("helpers are started only where one thread could not keep up with the decoder", () => {
  const helpers = (height, duration, options) =>
    threadsFor({ duration, audio: {}, video: { width: (height * 16) / 9, height } }, options);
  const alone = [helpers(720, 7200, { jobs: 4 }), helpers(720, 120, { jobs: 64 }), helpers(2160, 7200, { jobs: 16 })];
  assert.equal(
    alone.map((count) => count > 1),
    [false, false, false],
  );
  assert.equal([helpers(720, 7200, { jobs: 16 }), helpers(2160, 7200, { jobs: 16, hwaccel: "cuda" })], [3, 4]);
});

test("a face that speaks across the start of a chapter stays one face", async () => {
  const shot = LABELS.shots.find(({ label }) => label === "speech");
  const soundStart = CHAPTER_SECONDS - 2;
  const { shots } = await analyse(framesIn(shot), soundIn(shot), { soundStart, frameStart: soundStart });
  assert.equal(
    shots.map(({ label, faces }) => [label, faces.length]),
    [["speech", 1]],
  );
  assert.ok(shots[0].faces[0].start < soundStart + 0.1 && shots[0].faces[0].end > CHAPTER_SECONDS + 1);
});

test.run();
