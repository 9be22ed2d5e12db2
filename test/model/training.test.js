import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { range } from "../../src/core/numbers.js";
import { scan } from "../../src/index.js";
import { foldsOf, judged } from "../../src/model/cross-validate.js";
import { fitModel } from "../../src/model/fit-model.js";
import { observe } from "../../src/model/labelled-clip.js";
import { parseModel } from "../../src/model/model-file.js";
import { SHIPPED_MODEL } from "../../src/model/shipped.js";
import { nodePlatform } from "../../src/platform/node.js";
import { assertRefused } from "../media/read.js";
import { folderWith, speechshot } from "../support/command.js";
import { newWasm } from "../support/wasm.js";

const DEMO = "examples/demo.mp4";
const labelText = readFileSync("examples/demo.labels.json", "utf8");
const labels = JSON.parse(labelText);
const labelsIn = (result) => result.shots.map(({ label }) => label);
const clipFolder = (more) => folderWith({ "a.mp4": readFileSync(DEMO), "a.labels.json": labelText, ...more });

test("both stages can be fitted from nothing, and learn their clips", async () => {
  const wasm = newWasm();
  const observations = await observe(nodePlatform, DEMO);
  const clips = range(20).map((i) => ({ group: `${i}`, labels, observations }));
  const { model, fitted } = fitModel(wasm, clips, SHIPPED_MODEL, true);
  assert.equal(fitted, { lips: true, context: true, speakers: true });
  assert.not.equal(model.speech.lipNetwork, SHIPPED_MODEL.speech.lipNetwork);
  assert.equal(labelsIn(judged(wasm, clips[0], parseModel(JSON.stringify(model))).result), labelsIn(labels));
  assert.throws(() => fitModel(wasm, clips.slice(0, 1), SHIPPED_MODEL, true), /must hold 60 s of speech shots/);
});

test("two clips of one speech shot each are enough to adapt the lips", async () => {
  const observations = await observe(nodePlatform, DEMO);
  const clips = [0, 3].flatMap((i) =>
    range(5).map(() => ({ group: `${i}`, labels: { shots: [labels.shots[i]] }, observations })),
  );
  const { model, fitted } = fitModel(newWasm(), clips, SHIPPED_MODEL);
  assert.ok(fitted.lips);
  assert.equal(labelsIn(await scan(DEMO, { model: JSON.stringify(model) })), labelsIn(labels));
});

test("a model stored as version 1 still gives its verdicts", async () => {
  assert.equal(
    labelsIn(await scan(DEMO, { model: readFileSync("test/fixtures/model-v1.json", "utf8") })),
    labelsIn(labels),
  );
});

test("folds test each clip once, and never beside its own group", () => {
  const clips = range(11).map((i) => ({ i, group: `${i % 7}` }));
  const folds = foldsOf(clips, 3);
  assert.equal(
    folds.flatMap(({ testOn }) => testOn.map(({ i }) => i)).sort((a, b) => a - b),
    range(11),
  );
  for (const { fitOn, testOn } of folds) assert.not.ok(fitOn.some((a) => testOn.some((b) => a.group === b.group)));
});

test("a given model is the one used, and a newer or broken one is refused by name", async () => {
  const contrary = structuredClone(SHIPPED_MODEL);
  contrary.speech.default.lips.svm.bias = -1000;
  assert.equal(labelsIn(await scan(DEMO, { model: `\uFEFF${JSON.stringify(contrary)}` })), [
    "narrated",
    "other",
    "narrated",
    "narrated",
  ]);
  await assertRefused(scan(DEMO, { model: { ...contrary, version: 2 } }), "UNSUPPORTED_VERSION", /version 2/);
  contrary.speech.lipNetwork.pop();
  await assertRefused(scan(DEMO, { model: contrary }), "INVALID_FILE", /speech\.lipNetwork/);
});

test("train writes a model that scan accepts, says what it could not fit, and replaces nothing unasked", async () => {
  const cwd = clipFolder({ "unlabelled.mp4": "" });
  const trained = await speechshot(["train", ".", "--out", "model.json"], { cwd });
  assert.is(trained.status, 0, trained.stderr);
  assert.match(trained.stderr, /1 file without labels[\s\S]*lip sync: kept as it was[\s\S]*speaker changes: fitted/);
  const scanned = await speechshot(["scan", "a.mp4", "--model", "model.json", "--format", "json"], { cwd });
  assert.equal(labelsIn(JSON.parse(scanned.stdout)), labelsIn(labels));
  assert.match((await speechshot(["train", ".", "--out", "model.json"], { cwd })).stderr, /model\.json exists/);
});

test("a mistake in a label file is named with its entry, and nothing is written", async () => {
  const cwd = clipFolder({ "a.labels.json": labelText.replace('"narrated"', '"voice-over"') });
  const { status, stderr } = await speechshot(["train", ".", "--out", "model.json"], { cwd });
  assert.equal([status, existsSync(join(cwd, "model.json"))], [1, false]);
  assert.match(stderr, /a\.labels\.json: not a valid label file: shots\[2\]\.label/);
});

test("evaluate prints each task's figures, as given and cross-validated", async () => {
  const wrong = { ...labels, shots: labels.shots.map((shot) => ({ ...shot, label: "speech" })) };
  const cwd = clipFolder({ "b.mp4": readFileSync(DEMO), "b.labels.json": JSON.stringify(wrong) });
  const { stdout } = await speechshot(["evaluate", "."], { cwd });
  assert.match(stdout, /shipped model, on 2 clips\n.*\n {2}speech shots +1\.000 +0\.667 +0\.800 +4 +2 +0\n/);
  assert.match(stdout, /cross-validated by file in 2 folds[\s\S]*transitions +1\.000[\s\S]*speaker changes +1\.000/);
});

test.run();
