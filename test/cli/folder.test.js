import { readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { filesIn, folderWith, speechshot, start, until } from "../support/command.js";
import { needing } from "../support/needs.js";
import { durationIn, heldFfmpeg, wav } from "./media.js";

const scanFolder = (cwd, ...flags) => speechshot(["scan", "in", "--out", "out", ...flags], { cwd });

test("mirrors the tree, carries on past a bad file and lists it last", async () => {
  const cwd = folderWith({
    "in/a.wav": wav(1),
    "in/bad.mp4": "not a video",
    "in/notes.txt": "",
    "in/._a.wav": "a resource fork",
    "in/déjà vu/-50%: b.WAV": wav(2),
  });
  symlinkSync("..", join(cwd, "in/déjà vu/loop"));
  const { status, stdout, stderr } = await scanFolder(cwd);
  assert.equal([status, stdout], [1, ""]);
  assert.equal(filesIn(join(cwd, "out")), ["a.json", "déjà vu/-50%: b.json"]);
  assert.is(durationIn(cwd, "out/déjà vu/-50%: b.json"), 2);
  assert.match(stderr, /Scanned 2 files.* 1 failed:\nspeechshot: in\/bad\.mp4: .+\n$/);
});

test("a rerun skips what is finished, unless the file, its result or the options changed", async () => {
  const cwd = folderWith({ "in/a.wav": wav(1), "in/b.wav": wav(1), "in/c.wav": wav(1), "in/d.wav": wav(1) });
  await scanFolder(cwd);
  const written = statSync(join(cwd, "out/a.json")).mtimeMs;
  writeFileSync(join(cwd, "in/b.wav"), wav(2));
  writeFileSync(join(cwd, "out/c.json"), '{"vers');
  rmSync(join(cwd, "out/d.json"));
  assert.match((await scanFolder(cwd, "--jobs", "1")).stderr, /Scanned 3 files.* Skipped 1 finished file\./);
  assert.is(statSync(join(cwd, "out/a.json")).mtimeMs, written);
  assert.equal([durationIn(cwd, "out/b.json"), durationIn(cwd, "out/c.json")], [2, 1]);
  assert.match((await scanFolder(cwd, "--sensitivity", "0.7")).stderr, /Scanned 4 files/);
  renameSync(join(cwd, "in"), join(cwd, "moved"));
  const moved = await speechshot(["scan", "moved", "--out", "out", "--sensitivity", ".7"], { cwd });
  assert.is(moved.stderr, "Skipped 4 finished files.\n");
});

test("namesakes never share a result, in one run or across runs", async () => {
  const cwd = folderWith({ "in/a.wav": wav(1), "other/A.wav": wav(2), "third/a.wav": wav(3) });
  await speechshot(["scan", "in/a.wav", "other/A.wav", "--out", "out"], { cwd });
  await speechshot(["scan", "third/a.wav", "--out", "out"], { cwd });
  await speechshot(["scan", "other/A.wav", "--out", "out"], { cwd });
  const durations = filesIn(join(cwd, "out")).map((name) => durationIn(cwd, "out", name));
  assert.equal(durations.sort(), [1, 2, 3]);
  assert.is(durationIn(cwd, "out/a.json"), 1);
});

test("a result knows its media by whatever link it is reached, and under the longest name", async () => {
  const name = `in/${"a".repeat(250)}.wav`;
  const cwd = folderWith({ [name]: wav(1), "far/below/out/.keep": "" });
  symlinkSync("far/below/out", join(cwd, "out"));
  await scanFolder(cwd);
  const { stdout } = await speechshot(["export", "far", "--format", "json"], { cwd });
  assert.is(JSON.parse(stdout)[0].file, name);
});

test("label files and other people's files are not overwritten", async () => {
  const theirs = { "in/a.labels.json": '{"shots": []}', "in/b.json": '{"title": "mine"}' };
  const cwd = folderWith({ ...theirs, "in/a.labels.wav": wav(1), "in/b.wav": wav(1) });
  const { status, stderr } = await speechshot(["scan", "in", "--out", "in"], { cwd });
  assert.is(status, 1);
  assert.match(stderr, /b\.json is in the way.*--force/);
  for (const [name, text] of Object.entries(theirs)) assert.is(readFileSync(join(cwd, name), "utf8"), text);
  await speechshot(["scan", "in", "--out", "in", "--force"], { cwd });
  assert.is(durationIn(cwd, "in/b.json"), 1);
  assert.is(readFileSync(join(cwd, "in/a.labels.json"), "utf8"), theirs["in/a.labels.json"]);
});

test("an export that a person has edited is kept", async () => {
  const cwd = folderWith({ "in/a.wav": wav(1) });
  await scanFolder(cwd, "--format", "vtt");
  writeFileSync(join(cwd, "out/a.vtt"), "WEBVTT edited");
  assert.is((await scanFolder(cwd, "--format", "vtt")).status, 0);
  assert.is((await scanFolder(cwd, "--format", "vtt", "--min-length", "1")).status, 1);
  assert.is(readFileSync(join(cwd, "out/a.vtt"), "utf8"), "WEBVTT edited");
});

needing(test, "ffmpeg")("Ctrl-C leaves no ffmpeg and no half-written file, and a rerun finishes", async () => {
  const cwd = folderWith({ "in/quick.wav": wav(1), "in/slow.wav": wav(2) });
  const { env, held } = heldFfmpeg();
  const { child, printed, done } = start(["scan", "in", "--out", "out", "--jobs", "2"], { cwd, env });
  await until(() => held().length > 0 && printed.stderr.includes("quick.wav"), "one file done and one begun");
  child.kill("SIGINT");
  assert.is((await done).status, 130);
  for (const pid of held()) assert.throws(() => process.kill(pid, 0), /ESRCH/);
  assert.equal(filesIn(join(cwd, "out")), ["quick.json"]);
  assert.match((await scanFolder(cwd)).stderr, /Scanned 1 file.* Skipped 1/);
});

test.run();
