import fc from "fast-check";
import Timecode from "smpte-timecode";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Timebase } from "../../src/export/index.js";

const timebase = (numerator, denominator, startTimecode = null) =>
  new Timebase({ exactFrameRate: { numerator, denominator }, startTimecode });

for (const [numerator, denominator, drop] of [
  [24000, 1001, false],
  [25, 1, false],
  [30000, 1001, false],
  [30000, 1001, true],
  [50, 1, false],
  [60000, 1001, false],
  [60000, 1001, true],
]) {
  test(`agrees with smpte-timecode at ${numerator}/${denominator}${drop ? " drop-frame" : ""}`, () => {
    const base = timebase(numerator, denominator, drop ? "00:00:00;00" : null);
    const nearMinute = fc
      .tuple(fc.integer({ min: 1, max: 1400 }), fc.integer({ min: -6, max: 6 }))
      .map(([minute, step]) => Math.round(minute * 60 * base.rate) + step);
    const agrees = (frame) => {
      const expected = Timecode(frame, [numerator, denominator], drop).toString();
      assert.is(base.timecode(frame), expected);
      assert.is(base.frameOf(expected), frame);
      assert.is(base.frameAt(Number(((frame * denominator) / numerator).toFixed(3))), frame);
    };
    fc.assert(fc.property(fc.oneof(fc.nat(2e6), nearMinute), agrees), { seed: 1, numRuns: 1000 });
  });
}

test("counts on from the start timecode, over a dropped label and over midnight", () => {
  const drop = timebase(30000, 1001, "01:00:59;29");
  assert.is(drop.timecode(drop.frameAt(1001 / 30000)), "01:01:00;02");
  const late = timebase(25, 1, "23:59:59:00");
  assert.is(late.timecode(late.frameAt(1.04)), "00:00:00:01");
});

test("a variable or rounded rate takes the nearest rate that timecode has", () => {
  assert.is(timebase(2997, 100).rate, 30000 / 1001);
  const variable = timebase(2961, 100);
  assert.is(variable.timecode(variable.frameAt(3600)), "01:00:00:00");
});

test("drop-frame is ignored at a rate that has none", () => {
  const base = timebase(25, 1, "00:01:00;00");
  assert.is(base.timecode(base.frameAt(0)), "00:01:00:00");
});

test.run();
