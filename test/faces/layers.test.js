import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { FEATURE_BITS } from "../../assembly/network/constants.js";
import { packDepthwise, packPointwise, packSlopes } from "../../build/networks/fixed-point.js";
import { range, sum } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { assertClose } from "../support/close.js";
import { newWasm } from "../support/wasm.js";

const STEP = 1 / (1 << FEATURE_BITS);
const GUARD = 0x5a;
const wasm = newWasm();
const { kernels } = wasm;

const between = (min, max, multiple = 1) => fc.integer({ min, max }).map((count) => count * multiple);
const values = (random, count, limit) => range(count).map(() => random.uniform(-limit, limit));
const features = (random, count) => values(random, count, 4).map((value) => Math.round(value / STEP) * STEP);
const storeFeatures = (map) => wasm.store(Int16Array.from(map, (value) => value / STEP));

function forAll(sizes, check) {
  const property = fc.property(fc.record(sizes), fc.nat(), (size, seed) =>
    wasm.scoped(() => check(size, new Random(seed))),
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
}

/** What the kernel writes, which must stop at the end of its output. */
function written(Type, count, run) {
  const bytes = count * Type.BYTES_PER_ELEMENT;
  const out = wasm.store(new Uint8Array(bytes + 64).fill(GUARD));
  run(out);
  assert.ok(wasm.u8(out + bytes, 64).every((byte) => byte === GUARD));
  return Array.from(new Type(wasm.u8(out, bytes).slice().buffer));
}

function assertFeatures(expected, steps, run) {
  const actual = written(Int16Array, expected.length, run).map((value) => value * STEP);
  assertClose(actual, expected, steps * STEP);
}

function mapOf(width, height, channels, valueAt) {
  return range(height).flatMap((y) => range(width).flatMap((x) => range(channels).map((c) => valueAt(x, y, c))));
}

test("matmul matches float64 at any size, with and without a bias", () => {
  const sizes = { rows: between(1, 9), inner: between(0, 20), columns: between(1, 19), biased: fc.boolean() };
  forAll(sizes, ({ rows, inner, columns, biased }, random) => {
    const [a, b, bias] = [rows * inner, inner * columns, columns].map((n) => Float32Array.from(values(random, n, 1)));
    const expected = mapOf(columns, rows, 1, (x, y) => {
      return (biased ? bias[x] : 0) + sum(range(inner).map((k) => a[y * inner + k] * b[k * columns + x]));
    });
    const actual = written(Float32Array, expected.length, (out) =>
      kernels.matmul(wasm.store(a), wasm.store(b), biased ? wasm.store(bias) : 0, out, rows, inner, columns),
    );
    assertClose(actual, expected, 1e-5);
  });
});

test("pointwise matches float64 with each activation and a narrower residual", () => {
  const activation = fc.constantFrom("none", "relu", "prelu");
  const sizes = {
    pixels: between(1, 9),
    inputs: between(1, 11, 2),
    outputs: between(2, 3, 8),
    added: between(0, 2, 8),
  };
  forAll({ ...sizes, activation }, ({ pixels, inputs, outputs, added, activation }, random) => {
    const [input, residual] = [features(random, pixels * inputs), features(random, pixels * added)];
    const rows = range(outputs).map(() => values(random, inputs, 1));
    const [bias, slopes] = [values(random, outputs, 4), values(random, outputs, 1.5)];
    const expected = mapOf(pixels, 1, outputs, (pixel, _, c) => {
      const skipped = c < added ? residual[pixel * added + c] : 0;
      const value = bias[c] + skipped + sum(rows[c].map((weight, k) => weight * input[pixel * inputs + k]));
      return value < 0 ? value * { none: 1, relu: 0, prelu: slopes[c] }[activation] : value;
    });
    const weights = wasm.store(packPointwise({ rows, bias }, inputs));
    const limits = [activation === "prelu" ? wasm.store(packSlopes(slopes)) : 0, activation === "relu" ? 0 : -32768];
    assertFeatures(expected, 3, (out) =>
      kernels.pointwise(
        storeFeatures(input),
        weights,
        out,
        pixels,
        inputs,
        outputs,
        storeFeatures(residual),
        added,
        ...limits,
      ),
    );
  });
});

test("pointwise holds a result that is out of range at the limit", () => {
  const weights = wasm.store(
    packPointwise(
      {
        rows: [
          [2, 2],
          [-2, -2],
        ],
        bias: [0, 0],
      },
      2,
    ),
  );
  const run = (out) => kernels.pointwise(storeFeatures([100, 100]), weights, out, 1, 2, 8, 0, 0, 0, -32768);
  assert.equal(written(Int16Array, 8, run).slice(0, 2), [32767, -32768]);
});

test("depthwise matches float64 at both strides", () => {
  const sizes = { columns: between(1, 5), lines: between(1, 4), channels: between(1, 3, 8), stride: between(1, 2) };
  forAll(sizes, ({ columns, lines, channels, stride }, random) => {
    const [width, height] = [columns * stride, lines * stride];
    const input = features(random, width * height * channels);
    const rows = range(channels).map(() => values(random, 9, 2));
    const at = (x, y, c) => (x < 0 || y < 0 || x >= width || y >= height ? 0 : input[(y * width + x) * channels + c]);
    const first = stride === 1 ? -1 : 0;
    const expected = mapOf(columns, lines, channels, (x, y, c) =>
      sum(
        rows[c].map(
          (weight, i) => weight * at(x * stride + first + (i % 3), y * stride + first + Math.floor(i / 3), c),
        ),
      ),
    );
    const [weights, zeros] = [packDepthwise(rows), new Int16Array(width * channels)].map((bytes) => wasm.store(bytes));
    assertFeatures(expected, 1.6, (out) =>
      kernels.depthwise(storeFeatures(input), weights, zeros, out, width, height, channels, stride),
    );
  });
});

const MAP_SIZES = { width: between(1, 5), height: between(1, 4), channels: between(1, 3, 8) };

test("maxPool keeps the greatest of each block", () => {
  forAll(MAP_SIZES, ({ width, height, channels }, random) => {
    const input = features(random, 4 * width * height * channels);
    const expected = mapOf(width, height, channels, (x, y, c) =>
      Math.max(...mapOf(2, 2, 1, (right, down) => input[((2 * y + down) * 2 * width + 2 * x + right) * channels + c])),
    );
    assertFeatures(expected, 0, (out) => kernels.maxPool(storeFeatures(input), out, 2 * width, 2 * height, channels));
  });
});

/** `at` gives the value at a pixel's centre, and the edges repeat. */
function bilinear(at, width, height, x, y) {
  const share = (position, count, pixel) =>
    Math.max(0, 1 - Math.abs(Math.min(count - 1, Math.max(0, position)) - pixel));
  return sum(mapOf(width, height, 1, (i, j) => share(x, width, i) * share(y, height, j) * at(j * width + i)));
}

test("upsampleAdd matches float64", () => {
  forAll(MAP_SIZES, ({ width, height, channels }, random) => {
    const input = features(random, width * height * channels).map(Math.abs);
    const base = features(random, 4 * input.length);
    const expected = mapOf(2 * width, 2 * height, channels, (x, y, c) =>
      bilinear((pixel) => input[pixel * channels + c], width, height, x / 2 - 0.25, y / 2 - 0.25),
    ).map((value, i) => value + base[i]);
    assertFeatures(expected, 1, (out) =>
      kernels.upsampleAdd(storeFeatures(input), storeFeatures(base), out, width, height, channels),
    );
  });
});

test("warpPlane matches float64, inside the plane and beyond its edges", () => {
  const sizes = { width: between(1, 12), height: between(1, 9), outWidth: between(4, 11), outHeight: between(1, 5) };
  forAll(sizes, ({ width, height, outWidth, outHeight }, random) => {
    const plane = Uint8Array.from(range(width * height), () => random.below(256));
    const grid = [...values(random, 2, 4), ...values(random, 2, 1.5)];
    const [left, top, stepX, stepY] = grid;
    const expected = mapOf(outWidth, outHeight, 1, (x, y) =>
      bilinear((pixel) => plane[pixel], width, height, left + x * stepX - y * stepY, top + x * stepY + y * stepX),
    );
    const fixed = grid.map((value) => Math.round(value * 65536));
    const actual = written(Uint8Array, expected.length, (out) =>
      kernels.warpPlane(wasm.store(plane), width, height, out, outWidth, outHeight, ...fixed),
    );
    // Positions have seven bits of fraction, which is two levels each way across the sharpest edge.
    assertClose(actual, expected, 4.5);
  });
});

test("unpackWeights decodes base64 of any length", () => {
  forAll({ bytes: fc.uint8Array({ maxLength: 200, size: "max" }) }, ({ bytes }) => {
    const text = Buffer.from(Buffer.from(bytes).toString("base64"));
    const pointer = wasm.store(text);
    kernels.unpackWeights(pointer, text.length);
    assertClose(wasm.u8(pointer, bytes.length), bytes, 0);
  });
});

test.run();
