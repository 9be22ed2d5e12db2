// Run under Deno by webgpu.test.js. Prints each check's name with its failure or null, as JSON.
import * as assert from "uvu/assert";
import { openPixelBackend } from "../../src/kernels/open-backend.js";
import { runOnWasm } from "../../src/kernels/wasm-backend.js";
import { detect, dissolve, edit, scene } from "../shots/footage.js";
import { newWasm } from "../support/wasm.js";
import { checkStream, pixelSuite, randomBatch, resultOf } from "./pixel-suite.js";

const gpu = async () => navigator.gpu;
const NO_ADAPTER = 3;
const SMALL = { width: 16, height: 16, count: 2 };

/** A device that knows which of its buffers are alive. */
async function newDevice() {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const alive = new Set();
  const createBuffer = device.createBuffer.bind(device);
  device.createBuffer = (descriptor) => {
    const buffer = createBuffer(descriptor);
    const destroy = buffer.destroy.bind(buffer);
    alive.add(buffer);
    buffer.destroy = () => alive.delete(buffer) && destroy();
    return buffer;
  };
  return { device, alive };
}

if (!(await navigator.gpu?.requestAdapter())) Deno.exit(NO_ADAPTER);
const shared = await newDevice();

/** Runs a check on the shared device, and fails it on a validation error, a fall back to WASM or a leaked buffer. */
const strictly = (check) => async () => {
  const wasm = newWasm();
  shared.device.pushErrorScope("validation");
  const backend = await openPixelBackend(wasm, { backend: "webgpu", device: shared.device }, gpu);
  await check(wasm, backend);
  assert.is(backend.name, "webgpu");
  backend.dispose();
  await backend.drain().catch(() => {});
  assert.is((await shared.device.popErrorScope())?.message, undefined);
  assert.is(shared.alive.size, 0, "leaked buffers");
};

const checks = {
  ...Object.fromEntries(Object.entries(pixelSuite).map(([name, check]) => [name, strictly(check)])),

  "shots are the same as on WASM": strictly(async (wasm, backend) => {
    const film = edit(scene(1), 2, scene(2), 4, dissolve(scene(2), scene(3), 4, 5), 5, scene(3));
    const found = await detect(film, { seconds: 7, wasm, backend });
    assert.is(found.shots.length, 3);
    assert.equal(found, await detect(film, { seconds: 7 }));
  }),

  "disposing with batches in flight delivers nothing more": strictly(async (wasm, backend) => {
    backend.run("histograms", randomBatch(wasm, 1, SMALL), () => assert.unreachable());
    backend.dispose();
    await backend.drain();
  }),

  "what a receiver throws reaches whoever waits": strictly(async (wasm, backend) => {
    backend.run("histograms", randomBatch(wasm, 1, SMALL), () => {
      throw new Error("from the receiver");
    });
    assert.is(await backend.drain().catch((error) => error.message), "from the receiver");
  }),

  async "a lost device carries on in WASM with the same results"() {
    const [wasm, { device }] = [newWasm(), await newDevice()];
    const backend = await openPixelBackend(wasm, { backend: "webgpu", device }, gpu);
    await checkStream(wasm, backend, (i) => (i === 20 ? device.destroy() : backend.backPressure()));
    assert.is(backend.name, "wasm");
  },

  async "a batch past the device's limits is done in WASM"() {
    const wasm = newWasm();
    const backend = await openPixelBackend(wasm, { backend: "webgpu" }, gpu);
    const batch = randomBatch(wasm, 1, { width: 2, height: 2, count: 65536 });
    const [actual, expected] = [await resultOf(backend, "histograms", batch), runOnWasm(wasm, "histograms", batch)];
    assert.ok(actual.every((count, i) => count === expected[i]));
    backend.dispose();
  },
};

const outcomes = {};
for (const [name, check] of Object.entries(checks)) {
  outcomes[name] = await check().then(
    () => null,
    (error) => String(error.stack),
  );
}
console.log(JSON.stringify(outcomes));
