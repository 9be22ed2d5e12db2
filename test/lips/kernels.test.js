import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { mean, range, sum } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { Appearance } from "../../src/lips/appearance.js";
import { FIRST_FLOW, FIRST_TERM, innerDescent, LIP_COLUMNS } from "../../src/lips/columns.js";
import { FaceTrack } from "../../src/lips/face-track.js";
import { assertClose } from "../support/close.js";
import { newWasm } from "../support/wasm.js";

const wasm = newWasm();
const patchOf = (shade) => Float32Array.from(range(768), (at) => shade(at % 32, Math.floor(at / 32)));

test("byte kernels match plain arithmetic at any length", () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 1, maxLength: 70, size: "max" }), (a) => {
      const b = a.toReversed();
      const out = wasm.allocate(4 * a.length);
      wasm.kernels.widenBytes(wasm.store(a), a.length, out);
      assert.equal([...wasm.f32(out, a.length)], [...a]);
      assert.is(
        wasm.kernels.meanDifference(wasm.store(a), wasm.store(b), a.length),
        mean([...a].map((x, i) => Math.abs(x - b[i]))),
      );
    }),
    { seed: 1 },
  );
});

test("moving means and equalising match plain arithmetic", () => {
  const random = new Random(1);
  const values = Float32Array.from(range(7 * 8), () => random.normal());
  const near = (at) =>
    range(7).flatMap((row) => (Math.abs(row - Math.floor(at / 8)) <= 2 ? [values[row * 8 + (at % 8)]] : []));
  const [input, out] = [wasm.store(values), wasm.allocate(values.byteLength)];
  wasm.kernels.movingMean(input, 7, 8, 2, false, out);
  assertClose(
    wasm.f32(out, 56),
    values.map((_, at) => mean(near(at))),
    1e-6,
  );
  wasm.kernels.movingMean(input, 7, 8, 2, true, out);
  wasm.kernels.equalise(input, out, 56, 0.1, 1.2);
  const scaled = values.map((value, at) => value / Math.sqrt(mean(near(at).map((x) => x * x)) + 0.1));
  assertClose(
    wasm.f32(input, 56),
    scaled.map((value) => Math.min(1.2, Math.max(-1.2, value))),
    1e-5,
  );
});

test("cosine terms match their definition", () => {
  const random = new Random(2);
  const patch = patchOf(() => random.normal() / 28);
  const row = new Float32Array(LIP_COLUMNS);
  new Appearance(wasm).writeTerms(wasm.store(patch), row);
  const term = (down, across) =>
    sum(
      patchOf(
        (x, y) =>
          patch[32 * y + x] *
          Math.cos((Math.PI * down * (y + 0.5)) / 24) *
          Math.cos((Math.PI * across * (x + 0.5)) / 32),
      ),
    );
  const expected = range(32).map((i) => term(i >> 2, 2 * (i % 4)) / Math.sqrt(768));
  assertClose(row.subarray(FIRST_TERM, FIRST_FLOW), expected, 1e-6);
});

test("flow measures a drop of the mouth, and not a turn of the head", () => {
  const texture = (right, down) =>
    wasm.store(patchOf((x, y) => (Math.sin(0.6 * (x - right)) + Math.sin(0.6 * (y - down))) / 20));
  const flowOf = (right, down) => {
    const row = new Float32Array(LIP_COLUMNS);
    new Appearance(wasm).writeFlow(texture(0, 0), texture(right, down), row);
    return row;
  };
  assertClose(
    range(4).map((i) => flowOf(0, 0.5)[innerDescent(i + 1)]),
    [0.5, 0.5, 0.5, 0.5],
    0.05,
  );
  assertClose(flowOf(0.5, 0).subarray(FIRST_FLOW), new Float32Array(24), 0.05);
});

test("a track reads the same movement at any frame rate, and none across a gap", () => {
  for (const rate of [12, 25, 29.97]) {
    const track = new FaceTrack();
    const change = new Float32Array(LIP_COLUMNS).fill(1 / rate);
    for (const start of [0, 4]) {
      for (const frame of range(Math.floor(3 * rate))) {
        track.see({ time: start + frame / rate }, frame > 0);
        if (frame > 0) track.move(start + frame / rate, 1 / rate, change);
      }
    }
    const rows = track.read(25, 110).filter((_, at) => at % LIP_COLUMNS === 5);
    assertClose([rows[40], rows[70] - rows[52], rows[109] - rows[84]], [1.6, 0, 1], 0.01, `${rate} fps`);
    assert.is(track.seen.length, 2);
  }
});

test.run();
