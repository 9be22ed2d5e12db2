import { test } from "uvu";
import * as assert from "uvu/assert";
import { range } from "../../src/core/numbers.js";
import { offsetShares, offsetSupport } from "../../src/speakers/offsets.js";
import { assertClose } from "../support/close.js";
import { ALL, conversation, voicesOf } from "./talk.js";

const voices = voicesOf(conversation(["reporter", 3.8, 11.8], 0.4, ["anchor", 0, 6.2]));
const find = (options, transitions) =>
  voices.findSpeakers(ALL, transitions ? { transitions, lips: null } : null, { method: "paper", ...options }).changes;

/** The greatest λ, to a twentieth, at which anything is found. */
const strictest = (fusion, transitions) =>
  range(400).findLast((i) => i === 0 || find({ fusion, lambda: i / 20 }, transitions).length > 0) / 20;

const alone = strictest("none");

test("a higher λ finds fewer changes, and the last one left is the true one", () => {
  const counts = [0.2, alone, alone + 0.1].map((lambda) => find({ lambda }).length);
  assert.ok(counts[0] > 2);
  assert.equal(counts.slice(1), [1, 0]);
  assertClose(find({ lambda: alone })[0].time, 8.2, 0.3);
});

for (const fusion of ["lambda", "offsets"]) {
  test(`${fusion} fusion lowers λ by a half at a transition, and raises it by a half far from one`, () => {
    assertClose([strictest(fusion, [8.2]), strictest(fusion, [30])], [alone + 0.5, alone - 0.5], 0.051);
  });
}

test("decision fusion, the paper's default, gives the picture a third of the vote", () => {
  const lambda = alone - 0.3;
  const heard = find({ lambda })[0].confidence;
  assertClose(find({ lambda }, [8.2])[0].confidence, 0.67 * heard + 0.33, 0.01);
  assertClose(find({ lambda }, [30])[0].confidence, 0.67 * heard, 0.001);
});

test("without fusion the picture changes nothing", () => {
  for (const method of ["paper", "default"]) assert.equal(find({ method, fusion: "none" }, [3, 12]), find({ method }));
});

test("support follows the learnt offsets", () => {
  const shares = offsetShares([2, 2.1, 1.9, 2, -1, Number.POSITIVE_INFINITY]);
  assertClose(
    [2, -1, 0.4, 50, Number.POSITIVE_INFINITY].map((offset) => offsetSupport(shares, offset)),
    [1, 0.25, 0, 0, 0],
    1e-9,
  );
});

test.run();
