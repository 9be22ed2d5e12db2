import * as assert from "uvu/assert";

/** Asserts that two numbers, or two lists of them, differ by no more than the tolerance. */
export function assertClose(actual, expected, tolerance, what = "value") {
  const [got, wanted] = [actual, expected].map((x) => (typeof x === "number" ? [x] : x));
  assert.is(got.length, wanted.length, `${what}: length`);
  const wrong = Array.from(wanted).findIndex((value, i) => !(Math.abs(got[i] - value) <= tolerance));
  assert.is(wrong, -1, `${what}[${wrong}] is ${got[wrong]}, not within ${tolerance} of ${wanted[wrong]}`);
}
