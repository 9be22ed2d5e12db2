// The shaders beside WASM. It is bundled into dist/, and needs only Deno: deno run dist/bench-gpu.js
import { range } from "../src/core/numbers.js";
import { compileKernels } from "../src/kernels/compile.js";
import type { PictureBatch, PixelKernel } from "../src/kernels/pixel-backend.js";
import { Wasm } from "../src/kernels/wasm.js";
import { runOnWasm } from "../src/kernels/wasm-backend.js";
import { WebGpuBackend } from "../src/kernels/webgpu/backend.js";
import { type BatchShape, GpuSlot } from "../src/kernels/webgpu/slot.js";
import { benchPictures } from "./pictures.js";
import { printTable, ratio } from "./table.js";
import { medianMilliseconds } from "./timing.js";

const RUNS = 3;
/** Batches in each timed job, so that upload, compute and read-back overlap as they do in a scan. */
const BATCHES = 6;
const JOBS: [title: string, PixelKernel, BatchShape][] = [
  ["Histogram, a scan's thumbnails", "histograms", { width: 128, height: 72, count: 32 }],
  ["Histogram, 720p", "histograms", { width: 1280, height: 720, count: 16 }],
  ["Histogram, 1080p", "histograms", { width: 1920, height: 1080, count: 8 }],
  ["Histogram, 4K", "histograms", { width: 3840, height: 2160, count: 2 }],
  ["Lip masks, a scan's patches", "lipMasks", { width: 32, height: 24, count: 128 }],
];

const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
if (!adapter) throw new Error("there is no WebGPU adapter");
const device = await adapter.requestDevice();
const wasm = new Wasm(await compileKernels());

/** Frames a second: WASM, the back end as a scan uses it, and the shader on pictures that are already uploaded. */
async function measure(kernel: PixelKernel, shape: BatchShape): Promise<number[]> {
  const pictures = benchPictures(shape);
  const batch: PictureBatch = { ...shape, pointer: wasm.store(pictures) };
  const backend = new WebGpuBackend(wasm, device, false);
  const slots = range(BATCHES).map(() => new GpuSlot(device, kernel, shape));
  for (const slot of slots) slot.upload(pictures);
  if (String(await slots[0].compute(shape.count)) !== String(runOnWasm(wasm, kernel, batch))) {
    throw new Error(`${kernel} differs between WebGPU and WASM at ${shape.width}×${shape.height}`);
  }
  const withUpload = async () => {
    for (let i = 0; i < BATCHES; i++) {
      await backend.backPressure();
      backend.run(kernel, batch, () => {});
    }
    await backend.drain();
  };
  const times = await medianMilliseconds(
    [
      () => range(BATCHES).map(() => runOnWasm(wasm, kernel, batch)),
      withUpload,
      () => Promise.all(slots.map((slot) => slot.compute(shape.count))),
    ],
    RUNS,
  );
  if (backend.name !== "webgpu") throw new Error("the GPU failed during the benchmark");
  backend.dispose();
  for (const slot of slots) slot.destroy();
  return times.map((milliseconds) => (1000 * BATCHES * shape.count) / milliseconds);
}

const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
console.log(`Adapter: ${description || `${vendor} ${architecture}`}`);
if (isFallbackAdapter) console.log("This adapter is software. Its times say nothing about a GPU.");
const rows: string[][] = [];
for (const [title, kernel, shape] of JOBS) {
  const [onWasm, ...onGpu] = await measure(kernel, shape);
  rows.push([title, onWasm.toFixed(0), ...onGpu.map((rate) => `${rate.toFixed(0)} (${ratio(rate / onWasm)})`)]);
}
const header = ["Job", "WASM", "WebGPU with upload (target 2×)", "WebGPU without (target 10×)"];
printTable("Frames a second. Both sides gave the same results.", header, rows);
device.destroy();
