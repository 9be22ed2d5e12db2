import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { range, sum } from "../../src/core/numbers.js";
import { bestRuns } from "../../src/speech/runs.js";
import { slidingWindows, stretchesOf } from "../../src/speech/windows.js";
import { assertClose } from "../support/close.js";

function assertTiles(parts, first, count) {
  assert.equal(
    parts.flatMap((part) => range(part.count).map((i) => part.first + i)),
    range(count).map((i) => first + i),
  );
}

test("runs score as well as the best of all labellings", () => {
  const odds = fc.array(fc.double({ min: -3, max: 3, noNaN: true }), { minLength: 1, maxLength: 9 });
  fc.assert(
    fc.property(odds, (values) => {
      const worth = (yes) =>
        sum(values.map((value, i) => (yes[i] ? value : 0) - (i > 0 && yes[i] !== yes[i - 1] ? 2 : 0)));
      const best = Math.max(
        ...range(1 << values.length).map((bits) => worth(values.map((_, i) => (bits & (1 << i)) !== 0))),
      );
      const runs = bestRuns(values, 2);
      assertTiles(runs, 0, values.length);
      assertClose(worth(runs.flatMap(({ count, yes }) => Array(count).fill(yes))), best, 1e-9);
    }),
    { seed: 1 },
  );
});

test("windows last 5 s or the whole shot, and each row belongs to one that holds it", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1500 }), (rows) => {
      const windows = slidingWindows(rows);
      assertTiles(
        windows.map(({ nearest }) => nearest),
        0,
        rows,
      );
      for (const { window, nearest } of windows) {
        assert.is(window.count, Math.min(rows, 125));
        assert.ok(window.first <= nearest.first && nearest.first + nearest.count <= window.first + window.count);
        assert.ok(window.first + window.count <= rows);
      }
    }),
    { seed: 1 },
  );
});

test("a long take is read in stretches that tile it", () => {
  const stretches = stretchesOf({ first: 7, count: 4000 });
  assertTiles(stretches, 7, 4000);
  assert.is(stretches.length, 3);
});

test.run();
