import { existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { filesIn, folderWith, speechshot, start } from "../support/command.js";
import { needing } from "../support/needs.js";
import { resultWithShots, STORED_PATH, storedResult } from "../support/results.js";

const stored = JSON.stringify(storedResult());
const long = JSON.stringify(resultWithShots(Array.from({ length: 2000 }, (_, i) => i)));

test("prints a table for a person, without colour in a pipe, and warnings apart", async () => {
  const env = { ...process.env, CI: "1" };
  const { status, stdout, stderr } = await speechshot(["export", STORED_PATH, "--media", "a\u001b[2J.mp4"], { env });
  assert.is(status, 0);
  assert.match(stdout, /00:00:04\.200 +00:00:09\.000 +4\.80 s +narrated +80% +S2 +lips do not match/);
  assert.match(stdout, /00:00:04\.300 +90% +S1 → S2/);
  assert.not.match(stdout + stderr, "\u001b");
  assert.match(stderr, /warning: 1 frame could not be decoded\n$/);
});

test("a folder of results becomes one CSV of sound bites, past a bad one", async () => {
  const cwd = folderWith({ "r/a.json": stored, "r/x/b.json": stored, "r/a.labels.json": "{}", "r/c.json": "{}" });
  const { status, stdout, stderr } = await speechshot(["export", "r", "-f", "csv", "--label", "speech"], { cwd });
  assert.equal(
    parseCsv(stdout, { columns: true }).map(({ file, label }) => `${file} ${label}`),
    ["a speech", "x/b speech"],
  );
  assert.is(status, 1);
  assert.match(stderr, /speechshot: r\/c\.json: not a valid result file: version: .*\n$/);
});

test("the JSON of several files can be read again", async () => {
  const cwd = folderWith({ "a.json": stored, "b.json": stored });
  const { stdout: input } = await speechshot(["export", "a.json", "b.json", "--format", "json"], { cwd });
  const { stdout } = await speechshot(["export", "-", "--format", "rttm"], { cwd, input });
  assert.equal(stdout.match(/(?<=^SPEAKER )\w+/gm), ["a", "a", "b", "b"]);
});

test("--out mirrors the results, and never overwrites one", async () => {
  const cwd = folderWith({ "r/x/a.json": stored });
  await speechshot(["export", "r", "--format", "edl", "--out", "e", "--start-timecode", "02:00:00:00"], { cwd });
  assert.match(readFileSync(join(cwd, "e/x/a.edl"), "utf8"), "02:00:04:05");
  const { status, stderr } = await speechshot(["export", "r", "--out", "r", "--label", "other", "--force"], { cwd });
  assert.is(status, 1);
  assert.match(stderr, "is an input");
  assert.is(readFileSync(join(cwd, "r/x/a.json"), "utf8"), stored);
});

test("a closed pipe ends the command quietly", async () => {
  const { child, done } = start(["export", "-", "--format", "otio"], { input: long });
  child.stdout.once("data", () => child.stdout.destroy());
  const { status, stderr } = await done;
  assert.is(status, 0);
  assert.not.match(stderr, /EPIPE|Error/);
});

needing(
  test,
  "/dev/full",
  existsSync("/dev/full"),
)("a full disk behind standard output is one line", async () => {
  const stdio = ["pipe", openSync("/dev/full", "w"), "pipe"];
  const { status, stderr } = await speechshot(["export", STORED_PATH, "--format", "csv"], { stdio });
  assert.is(status, 1);
  assert.match(stderr, /\nspeechshot: cannot write standard output: no space left on device\n$/);
});

needing(test, "sh")("a write that stops half-way leaves the earlier file whole", async () => {
  const cwd = folderWith({ "a.json": long, "out/a.json": stored });
  const program = ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath];
  const { status, stderr } = await speechshot(["export", "a.json", "--out", "out"], { cwd, program });
  assert.is(status, 1);
  assert.match(stderr, "cannot write out/a.json: file too large");
  assert.equal(filesIn(join(cwd, "out")), ["a.json"]);
  assert.is(readFileSync(join(cwd, "out/a.json"), "utf8"), stored);
});

test.run();
