// One suite for every back end. It uses nothing of Node's, so that Deno can run it on WebGPU.
import * as assert from "uvu/assert";
import { plainLipMasks } from "../../bench/peers/lip-mask.js";
import { Random } from "../../src/core/random.js";
import { PIXEL_KERNELS, pictureBytes } from "../../src/kernels/pixel-backend.js";
import { runOnWasm } from "../../src/kernels/wasm-backend.js";
import { lipMeasures } from "../../src/lips/mask-measures.js";

export function randomBatch(wasm, seed, shape) {
  const random = new Random(seed);
  const bytes = Uint8Array.from({ length: shape.count * pictureBytes(shape) }, () => random.below(256));
  return { ...shape, pointer: wasm.store(bytes), bytes };
}

/** BT.601 in 64ths, one pixel at a time. */
function referenceHistograms({ bytes, width, height, count }) {
  const counts = new Int32Array(256 * count);
  const area = width * height;
  const level = (value, levels) => Math.floor((Math.min(255, Math.max(0, Math.round(value / 64))) * levels) / 256);
  for (let picture = 0; picture < count; picture++) {
    const planes = bytes.subarray(picture * area * 1.5);
    for (let i = 0; i < area; i++) {
      const chroma = area + Math.floor(i / width / 2) * (width / 2) + Math.floor((i % width) / 2);
      const [y, u, v] = [75 * (planes[i] - 16), planes[chroma] - 128, planes[chroma + area / 4] - 128];
      counts[256 * picture + 32 * level(y + 102 * v, 8) + 4 * level(y - 25 * u - 52 * v, 8) + level(y + 129 * u, 4)]++;
    }
  }
  return counts;
}

export async function resultOf(backend, kernel, batch) {
  let result;
  backend.run(kernel, batch, (words) => {
    result = words;
  });
  await backend.drain();
  return result;
}

/** Sends many different batches from one reused piece of memory, and checks what comes back, and in what order. */
export async function checkStream(wasm, backend, afterEach) {
  const shape = { width: 16, height: 6, count: 3 };
  const pointer = wasm.allocate(3 * pictureBytes(shape));
  const [expected, delivered] = [[], []];
  for (let i = 0; i < 40; i++) {
    const batch = randomBatch(wasm, i, { ...shape, count: 1 + (i % 3) });
    expected.push(referenceHistograms(batch));
    wasm.u8(pointer, batch.bytes.length).set(batch.bytes);
    backend.run("histograms", { ...batch, pointer }, (counts) => delivered.push(counts));
    assert.ok(expected.length - delivered.length <= 12, "the backlog is bounded");
    const pause = afterEach(i);
    if (pause) await pause;
  }
  await backend.drain();
  assert.equal(delivered, expected);
}

export const pixelSuite = {
  async "histograms match plain arithmetic at sizes that fill no vector, word or workgroup"(wasm, backend) {
    const sizes = [
      [2, 2],
      [6, 2],
      [18, 10],
      [128, 72],
      [526, 4],
      [1030, 70],
    ];
    for (const [width, height] of sizes) {
      const batch = randomBatch(wasm, width, { width, height, count: 3 });
      assert.equal(await resultOf(backend, "histograms", batch), referenceHistograms(batch), `${width}×${height}`);
    }
  },

  async "the standard's primary colours fall in the corners of the RGB cube"(wasm, backend) {
    const colours = {
      0: [16, 128, 128],
      3: [41, 240, 110],
      28: [145, 54, 34],
      224: [81, 90, 240],
      255: [235, 128, 128],
    };
    for (const [bin, [y, u, v]] of Object.entries(colours)) {
      const pointer = wasm.store(Uint8Array.of(y, y, y, y, u, v));
      assert.is((await resultOf(backend, "histograms", { pointer, width: 2, height: 2, count: 1 }))[bin], 4);
    }
  },

  async "lip masks match plain arithmetic at sizes that fill no vector, word or workgroup"(wasm, backend) {
    for (const [width, height] of [
      [2, 2],
      [10, 6],
      [32, 24],
      [128, 126],
    ]) {
      const batch = randomBatch(wasm, width, { width, height, count: 3 });
      assert.equal(
        await resultOf(backend, "lipMasks", batch),
        plainLipMasks(batch.bytes, width, height),
        `${width}×${height}`,
      );
    }
  },

  async "a drawn mouth's shape and parts are measured"(wasm, backend) {
    const bytes = new Uint8Array(1152).fill(128, 0, 768).fill(140, 768);
    for (let row = 4; row < 8; row++) bytes.fill(200, 960 + 16 * row + 4, 960 + 16 * row + 12);
    for (const row of [11, 12]) bytes.fill(20, 32 * row + 10, 32 * row + 22);
    const words = await resultOf(backend, "lipMasks", { pointer: wasm.store(bytes), width: 32, height: 24, count: 1 });
    const { aspect, area, cavity } = lipMeasures(words, 0, 768);
    assert.equal([aspect, area, cavity], [8 / 16, (16 * 8) / 768, (12 * 2) / 768]);
  },

  async "every kernel gives each picture of a batch what WASM gives it alone"(wasm, backend) {
    const batch = randomBatch(wasm, 1, { width: 32, height: 24, count: 5 });
    for (const [kernel, { words }] of Object.entries(PIXEL_KERNELS)) {
      const together = await resultOf(backend, kernel, batch);
      for (let i = 0; i < batch.count; i++) {
        const alone = runOnWasm(wasm, kernel, { ...batch, pointer: batch.pointer + i * pictureBytes(batch), count: 1 });
        assert.equal(together.subarray(i * words, (i + 1) * words), alone, kernel);
      }
    }
  },

  "results keep their order for a source that waits": (wasm, backend) =>
    checkStream(wasm, backend, () => backend.backPressure()),

  "results keep their order for a source that cannot wait": (wasm, backend) => checkStream(wasm, backend, () => {}),
};
