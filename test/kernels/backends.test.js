import { test } from "uvu";
import * as assert from "uvu/assert";
import { plainHistograms } from "../../bench/peers/histogram.js";
import { AutoBackend, PIXELS_BEFORE_TRIAL } from "../../src/kernels/auto-backend.js";
import { openPixelBackend } from "../../src/kernels/open-backend.js";
import { runOnWasm, WasmBackend } from "../../src/kernels/wasm-backend.js";
import { newWasm } from "../support/wasm.js";
import { pixelSuite, randomBatch } from "./pixel-suite.js";

for (const [name, check] of Object.entries(pixelSuite)) {
  test(`WASM: ${name}`, () => {
    const wasm = newWasm();
    return check(wasm, new WasmBackend(wasm));
  });
}

test("the benchmark's peer does the same work", () => {
  const wasm = newWasm();
  const batch = randomBatch(wasm, 1, { width: 30, height: 20, count: 2 });
  assert.equal(plainHistograms(batch.bytes, 30, 20), runOnWasm(wasm, "histograms", batch));
});

test("asking for WebGPU without an adapter is a typed error", async () => {
  const gpu = async () => ({ requestAdapter: async () => null });
  const error = await openPixelBackend(newWasm(), { backend: "webgpu" }, gpu).catch((thrown) => thrown);
  assert.is(error.code, "BACKEND_UNAVAILABLE");
  assert.match(error.message, "no adapter");
});

/** Sends this share of what makes an input long. */
async function feed(wasm, backend, share) {
  const shape = { width: 1000, height: 1000, count: 1 };
  const batch = { ...shape, pointer: wasm.allocate(1.5e6) };
  for (let pixels = 0; pixels < share * PIXELS_BEFORE_TRIAL; pixels += 1e6) {
    backend.run("histograms", batch, () => {});
    await backend.backPressure();
  }
}

test("auto leaves the GPU alone on a short input, and refuses a software adapter on a long one", async () => {
  const wasm = newWasm();
  const asked = [];
  const adapter = { info: { isFallbackAdapter: true }, requestDevice: async () => asked.push("device") };
  const backend = await openPixelBackend(wasm, {}, async () => ({
    requestAdapter: async () => asked.push("adapter") && adapter,
  }));
  await feed(wasm, backend, 0.9);
  assert.equal(asked, []);
  await feed(wasm, backend, 0.2);
  assert.equal(asked, ["adapter"]);
  assert.is(backend.name, "wasm");
});

for (const [delay, winner] of [
  [0, "webgpu"],
  [400, "wasm"],
]) {
  test(`auto keeps ${winner} where the GPU takes ${delay} ms`, async () => {
    const wasm = newWasm();
    let disposed = false;
    const side = {
      name: "webgpu",
      run: () => {},
      backPressure: () => undefined,
      drain: async () => delay && new Promise((resolve) => setTimeout(resolve, delay)),
      dispose: () => {
        disposed = true;
      },
    };
    const backend = new AutoBackend(wasm, async () => side);
    await feed(wasm, backend, 1);
    assert.is(backend.name, winner);
    assert.is(disposed, winner === "wasm");
  });
}

test.run();
