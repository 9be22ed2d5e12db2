import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseResult } from "../../src/export/index.js";
import { folderWith, speechshot } from "../support/command.js";
import { needing } from "../support/needs.js";
import { wav } from "./media.js";

test("--help has examples, and --version is the package's", async () => {
  assert.match((await speechshot(["scan", "--help"])).stdout, /Examples:\n {2}speechshot scan/);
  assert.is((await speechshot(["--version"])).stdout.trim(), JSON.parse(readFileSync("package.json")).version);
});

test("wrong usage has status 2, and says what would be right", async () => {
  for (const [args, message] of [
    [[], "Usage:"],
    [["scna"], "Did you mean scan?"],
    [["scan"], "missing required argument"],
    [["scan", "a.mp4", "--fromat", "csv"], "Did you mean --format?"],
    [["scan", "a.mp4", "--format", "xml"], "json, csv"],
    [["scan", "a.mp4", "--sensitivity", "2"], "from 0 to 1"],
    [["scan", "a.mp4", "--start", "1,5"], "Expected seconds"],
    [["scan", "a.mp4", "--start", "1:30", "--end", "89"], "--end must be later"],
    [["scan", "a.mp4", "--only", "shots", "--label", "speech"], "cannot be used with"],
  ]) {
    const { status, stdout, stderr } = await speechshot(args);
    assert.equal([status, stdout], [2, ""], args.join(" "));
    assert.match(stderr, message);
  }
});

test("a missing, empty or non-media file gives one line that names it, and status 1", async () => {
  const cwd = folderWith({ "empty.mp4": "", "text.mp4": "not a video", "none/notes.txt": "" });
  for (const name of ["missing.mp4", "empty.mp4", "text.mp4", "none"]) {
    const { status, stdout, stderr } = await speechshot(["scan", name, "--format", "json"], { cwd });
    assert.equal([status, stdout], [1, ""]);
    assert.match(stderr, new RegExp(`^speechshot: ${name}: [^\\n]+\\n$`));
  }
});

test("a bad model is one line under its own name", async () => {
  const cwd = folderWith({ "a.wav": wav(1), "b.wav": wav(1), "model.json": '{"version": 99}' });
  const { status, stderr } = await speechshot(["scan", ".", "--model", "model.json"], { cwd });
  assert.is(status, 1);
  assert.match(stderr, /^speechshot: model\.json: this model file has version 99[^\n]+\n$/);
});

test("the demo's table gives each shot's label, and its stored result exports unchanged", async () => {
  const out = folderWith();
  await speechshot(["scan", "examples/demo.mp4", "--detail", "--out", out]);
  const { stdout } = await speechshot(["export", join(out, "demo.json")]);
  assert.equal(stdout.match(/(?<= s {2})\w+/g), ["speech", "other", "narrated", "speech"]);
  const json = await speechshot(["export", join(out, "demo.json"), "--format", "json"]);
  assert.is(json.stdout, readFileSync(join(out, "demo.json"), "utf8"));
});

test("a file, standard input and --out give the same result", async () => {
  const cwd = folderWith({ "-a.wav": wav(2) });
  const { status, stdout, stderr } = await speechshot(["scan", "--format", "json", "--", "-a.wav"], { cwd });
  assert.is(status, 0);
  assert.is(parseResult(stdout).media.duration, 2);
  assert.match(stderr, /Scanned 1 file .*back end: \w+, decoder: .+\n$/);
  assert.not.match(stderr, "\u001b");
  assert.is((await speechshot(["scan", "-", "--format", "json"], { input: wav(2) })).stdout, stdout);
  await speechshot(["scan", "./-a.wav", "--out", "out"], { cwd });
  assert.is(readFileSync(join(cwd, "out/-a.json"), "utf8"), stdout);
});

test("several files print one document in their order, whichever fail", async () => {
  const cwd = folderWith({ "b.wav": wav(2), "a.wav": wav(1) });
  const names = async (...files) =>
    JSON.parse((await speechshot(["scan", ...files, "-f", "json"], { cwd })).stdout).map(({ file }) => file);
  assert.equal(await names("b.wav", "a.wav"), ["b.wav", "a.wav"]);
  assert.equal(await names("missing.wav", "a.wav"), ["a.wav"]);
});

needing(
  test,
  "util-linux's script",
  process.platform === "linux",
)("a terminal gets a progress bar", async () => {
  const cwd = folderWith({ "a.wav": wav(1) });
  const program = [
    "sh",
    "-c",
    'export NODE="$0" CLI="$1"; script -qec \'"$NODE" "$CLI" scan a.wav\' /dev/null',
    process.execPath,
  ];
  const { stdout } = await speechshot([], { cwd, program, env: { ...process.env, TERM: "xterm" } });
  assert.match(stdout, /░+ +0%/);
});

test.run();
