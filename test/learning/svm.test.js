import { createRequire } from "node:module";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { mean, range, sum } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { classify, probabilityOf } from "../../src/learning/classifier.js";
import { balanced, blended, fitClassifier } from "../../src/learning/fit-classifier.js";
import { packRows, scoreSvm } from "../../src/learning/svm.js";
import { fitSvm } from "../../src/learning/svm-solver.js";
import { assertClose } from "../support/close.js";
import { newWasm } from "../support/wasm.js";

const Libsvm = createRequire(import.meta.url)("libsvm-js/asm");
const wasm = newWasm();

function overlappingClouds(count, dimensions, seed) {
  const random = new Random(seed);
  return range(count).map((i) => {
    const positive = i % 3 === 0;
    return { positive, features: range(dimensions).map((d) => random.normal() + (positive && d < 2 ? 1.5 : 0)) };
  });
}

function plainScore(svm, x) {
  if (svm.kernel === "linear") return sum(svm.weights.map((w, d) => w * x[d])) + svm.bias;
  const kernel = (v) => Math.exp(-svm.gamma * sum(v.map((value, d) => (value - x[d]) ** 2)));
  return sum(svm.vectors.map((v, i) => svm.coefficients[i] * kernel(v))) + svm.bias;
}

/** libsvm's decision function, read from its model text and turned so that positive means label 1. */
function libsvmScorer(libsvm, gamma) {
  const [header, body] = libsvm.serializeModel().split("SV\n");
  const sign = /label 1 /.test(header) ? 1 : -1;
  const rho = Number(/rho (\S+)/.exec(header)[1]);
  const rows = body
    .trim()
    .split("\n")
    .map((line) =>
      line
        .trim()
        .split(" ")
        .map((cell) => Number(cell.split(":").at(-1))),
    );
  const term = ([coefficient, ...vector], x) =>
    gamma === undefined
      ? coefficient * plainScore({ kernel: "linear", weights: vector, bias: 0 }, x)
      : plainScore({ kernel: "rbf", gamma, vectors: [vector], coefficients: [coefficient], bias: 0 }, x);
  return (x) => sign * (sum(rows.map((row) => term(row, x))) - rho);
}

test("scores match float64 arithmetic at any size", () => {
  const sizes = [fc.integer({ min: 1, max: 21 }), fc.integer({ min: 1, max: 37 }), fc.integer()];
  fc.assert(
    fc.property(...sizes, (dimensions, count, seed) => {
      const random = new Random(seed);
      const vector = (length = dimensions) => range(length).map(() => random.normal());
      const rows = range(5).map(() => vector());
      const linear = { kernel: "linear", weights: vector(), bias: 0.3 };
      const rbf = {
        kernel: "rbf",
        gamma: 0.2,
        vectors: range(count).map(() => vector()),
        coefficients: vector(count),
        bias: -1,
      };
      for (const svm of [linear, rbf]) {
        assertClose(
          scoreSvm(wasm, svm, packRows(rows)),
          rows.map((x) => plainScore(svm, x)),
          1e-4,
        );
      }
    }),
    { seed: 1 },
  );
});

for (const gamma of [undefined, 0.3]) {
  test(`the solver finds libsvm's ${gamma ? "RBF" : "linear"} solution`, () => {
    const examples = overlappingClouds(150, 5, 2);
    const kernel = gamma ? Libsvm.KERNEL_TYPES.RBF : Libsvm.KERNEL_TYPES.LINEAR;
    const libsvm = new Libsvm({ kernel, gamma, cost: 2, quiet: true });
    libsvm.train(
      examples.map((e) => e.features),
      examples.map((e) => Number(e.positive)),
    );
    const unseen = overlappingClouds(50, 5, 3).map((e) => e.features);
    const scores = scoreSvm(wasm, fitSvm(wasm, examples, { cost: 2, gamma }), packRows(unseen));
    assertClose(scores, unseen.map(libsvmScorer(libsvm, gamma)), 0.01);
    assert.equal(
      Array.from(scores, (score) => Number(score > 0)),
      libsvm.predict(unseen),
    );
    libsvm.free();
  });
}

test("a classifier's probabilities come true as often as they say", () => {
  const classifier = fitClassifier(wasm, overlappingClouds(1500, 3, 4), { cost: 0.1 });
  const unseen = overlappingClouds(6000, 3, 5);
  const odds = classify(
    wasm,
    classifier,
    unseen.map((e) => e.features),
  );
  const guesses = unseen.map(({ positive }, i) => ({ positive, p: probabilityOf(wasm, odds[i]) }));
  for (const quarter of range(4)) {
    const bin = guesses.filter(({ p }) => Math.floor(p * 4) === quarter);
    assertClose(mean(bin.map(({ positive }) => Number(positive))), mean(bin.map(({ p }) => p)), 0.06);
  }
});

test("a blend's log-odds lie between its two classifiers'", () => {
  const [base, fitted] = [7, 8].map((seed) => fitClassifier(wasm, overlappingClouds(60, 3, seed), { cost: 1 }));
  const rows = overlappingClouds(10, 3, 9).map((e) => e.features);
  const [old, fresh] = [base, fitted].map((classifier) => classify(wasm, classifier, rows));
  assertClose(
    classify(wasm, blended(base, fitted, 0.25), rows),
    old.map((odds, i) => 0.75 * odds + 0.25 * fresh[i]),
    0.01,
  );
});

test("balancing gives both classes the same weight", () => {
  const examples = balanced(overlappingClouds(30, 1, 6));
  assertClose(sum(examples.filter((e) => e.positive).map((e) => e.weight)), 15, 1e-9);
});

test.run();
