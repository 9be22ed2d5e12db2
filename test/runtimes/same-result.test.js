import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { suite } from "uvu";
import * as assert from "uvu/assert";
import { createAnalyser, scan } from "../../dist/index.js";
import { createKernels } from "../../dist/kernels.js";
import { nearestPixels } from "../../src/picture/geometry.js";
import { nodePlatform } from "../../src/platform/node.js";
import { needingChromium } from "../support/browser.js";
import { speechshot } from "../support/command.js";
import { needing } from "../support/needs.js";
import { startWorker } from "../support/workerd.js";
import { RECORDING, replay } from "./replay.js";
import { assertAgree, DEMO, DENO, DENO_RUN, scanInPage, siteWith, withChromium } from "./support.js";

const test = suite("every runtime");
const { openFolder } = withChromium(test);

/** Dawn refuses Mesa's software adapter, and takes Chromium's. */
const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";
const dawnEnv = { ...process.env, VK_ICD_FILENAMES: SWIFTSHADER };
const denoHasAdapter =
  spawnSync(DENO, ["eval", "Deno.exit(await navigator.gpu.requestAdapter() ? 0 : 1)"]).status === 0;
const RUNTIMES = {
  Node: { program: [process.execPath], env: dawnEnv, onGpu: needing(test, "SwiftShader", existsSync(SWIFTSHADER)) },
  Deno: { program: [DENO, ...DENO_RUN], onGpu: needing(test, "a WebGPU adapter", denoHasAdapter) },
};

function shrunk(plane, from, share) {
  const [columns, rows] = ["width", "height"].map((side) => nearestPixels(from[side] / share, RECORDING[side] / share));
  const pixels = new Uint8Array(columns.length * rows.length);
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < columns.length; x++)
      pixels[y * columns.length + x] = plane[(row * from.width) / share + columns[x]];
  }
  return pixels;
}

/** The demo at half its size and frame rate. */
async function record() {
  const [pictures, sounds] = [[], []];
  const source = await nodePlatform.open(DEMO, {});
  await source.read({ video: "picture", audio: true }, async () => ({
    pushFrame: (frame) =>
      frame.index % 2 ||
      pictures.push([shrunk(frame.y, frame, 1), shrunk(frame.u, frame, 2), shrunk(frame.v, frame, 2)]),
    pushAudio: ({ samples }) => sounds.push(Buffer.from(samples.slice().buffer)),
    backPressure() {},
  }));
  await source.close();
  const sound = Buffer.concat(sounds);
  const step = (4 * RECORDING.sampleRate) / RECORDING.frameRate;
  return Buffer.concat(
    pictures.slice(0, -1).flatMap((planes, i) => [...planes, sound.subarray(i * step, (i + 1) * step)]),
  );
}

test.before(async (context) => {
  context.recording = await record();
  context.site = siteWith({
    recording: context.recording,
    "replay.js": readFileSync("test/runtimes/replay.js"),
    "package.json": '{ "type": "module" }',
    "script.js": `import { readFileSync } from "node:fs";
      import { createAnalyser } from "./dist/index.js";
      import { createKernels } from "./dist/kernels.js";
      import { replay } from "./replay.js";
      const { buffer } = new Uint8Array(readFileSync(new URL("recording", import.meta.url)));
      console.log(await replay({ createAnalyser, createKernels }, buffer, process.argv[2]));`,
    "worker.js": `import { createAnalyser } from "./dist/workerd.js";
      import { createKernels } from "./dist/kernels-workerd.js";
      import { replay } from "./replay.js";
      export default { fetch: async (request) => new Response(await replay({ createAnalyser, createKernels }, await request.arrayBuffer(), "wasm")) };`,
  });
  context.replayed = await replay({ createAnalyser, createKernels }, new Uint8Array(context.recording).buffer, "wasm");
  context.scanned = await scan(DEMO);
});

test("the recording reaches every stage", ({ replayed }) => {
  const { shots, speakerChanges } = JSON.parse(replayed);
  assert.is(shots.length, 4);
  assert.ok(shots.some(({ trace, evidence }) => trace && evidence.lipSync !== null));
  assert.ok(speakerChanges.length > 0);
});

for (const [name, { program, env, onGpu }] of Object.entries(RUNTIMES)) {
  for (const [backend, register] of [
    ["wasm", test],
    ["webgpu", onGpu],
  ]) {
    register(`${name} on ${backend} gives the same bytes from the same planes and PCM`, ({ site, replayed }) => {
      const args = [...program.slice(1), join(site, "script.js"), backend];
      const { status, stdout, stderr } = spawnSync(program[0], args, { env, encoding: "utf8", timeout: 120_000 });
      assert.is(status, 0, stderr);
      assert.is(stdout.trim(), replayed);
    });
  }

  onGpu(`${name}'s command writes the same JSON on WebGPU, and says what ran`, async ({ scanned }) => {
    const args = ["scan", DEMO, "--backend", "webgpu", "--format", "json"];
    const { status, stdout, stderr } = await speechshot(args, { program, env, timeout: 120_000 });
    assert.is(status, 0, stderr);
    assert.match(stderr, /back end: webgpu, decoder: /);
    assert.is(JSON.stringify(JSON.parse(stdout)), JSON.stringify(scanned));
  });
}

for (const backend of ["wasm", "webgpu"]) {
  needingChromium(test)(
    `Chromium on ${backend} gives the same bytes from the same planes and PCM`,
    async ({ site, replayed }) => {
      const { page } = await openFolder(site);
      const json = await page.evaluate(`import("./replay.js").then(async ({ replay }) =>
      replay({ ...speechshot, ...await import("./dist/kernels.js") }, await (await fetch("recording")).arrayBuffer(), "${backend}"))`);
      assert.is(json, replayed);
    },
  );
}

test("workerd gives the same bytes from the same planes and PCM", async ({ site, recording, replayed }) => {
  const worker = await startWorker(join(site, "worker.js"));
  try {
    const response = await worker.dispatchFetch("http://localhost/", { method: "POST", body: recording });
    assert.is(await response.text(), replayed);
  } finally {
    await worker.dispose();
  }
});

test("Deno agrees on the MP4", async ({ scanned }) => {
  const { stdout } = await speechshot(["scan", DEMO, "--format", "json"], RUNTIMES.Deno);
  assertAgree(JSON.parse(stdout), scanned);
});

needingChromium(test)("Chromium agrees on the MP4", async ({ site, scanned }) => {
  assertAgree(await scanInPage((await openFolder(site)).page, DEMO), scanned);
});

test("workerd agrees on the MP4", async ({ scanned }) => {
  const worker = await startWorker("examples/worker/index.ts");
  try {
    const response = await worker.dispatchFetch("http://localhost/", { method: "POST", body: readFileSync(DEMO) });
    assertAgree(await response.json(), scanned);
  } finally {
    await worker.dispose();
  }
});

test.run();
