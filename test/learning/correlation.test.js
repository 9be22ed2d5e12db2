import fc from "fast-check";
import { test } from "uvu";
import { mean, range, sum } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { correlate } from "../../src/learning/correlation.js";
import { packRows } from "../../src/learning/svm.js";
import { assertClose } from "../support/close.js";
import { newWasm } from "../support/wasm.js";

const wasm = newWasm();
const stored = (rows) => ({ pointer: wasm.store(packRows(rows)), count: rows.length, stride: rows[0].length });

function pearson(a, b) {
  const [x, y] = [a, b].map((series) => series.map((value) => value - mean(series)));
  const dot = (p, q) => sum(p.map((value, i) => value * q[i]));
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

test("matches Pearson's formula at any length, on the start of longer series", () => {
  fc.assert(
    fc.property(fc.integer({ min: 3, max: 70 }), fc.integer(), (length, seed) => {
      const random = new Random(seed);
      const series = (count) => range(count).map(() => range(length + 3).map(() => 20 + random.normal()));
      const [a, b] = [series(3), series(5)];
      const expected = a.flatMap((x) => b.map((y) => pearson(x.slice(0, length), y.slice(0, length))));
      assertClose(correlate(wasm, stored(a), stored(b), length), expected, 2e-4);
    }),
    { seed: 1 },
  );
});

test("a flat series correlates with nothing", () => {
  const flat = [range(9).map(() => 0.1), range(9).map(() => 0)];
  assertClose(correlate(wasm, stored(flat), stored([range(9)]), 9), [0, 0], 0);
});

test.run();
