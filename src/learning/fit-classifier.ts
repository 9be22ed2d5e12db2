import { mean, range, sum } from "../core/numbers.js";
import type { Wasm } from "../kernels/wasm.js";
import { type Classifier, probabilityOf, standardised } from "./classifier.js";
import { packRows, type Svm, scoreSvm } from "./svm.js";
import { type Example, fitSvm, type SvmOptions } from "./svm-solver.js";

const NEWTON_STEPS = 40;
const STORED_DIGITS = 4;

export function rounded(value: number): number {
  return Number(value.toPrecision(STORED_DIGITS));
}

/** Platt's calibration: the line from score to log-odds that fits best, with targets kept off 0 and 1. */
export function fitCalibration(
  wasm: Wasm,
  scores: ArrayLike<number>,
  examples: Omit<Example, "features">[],
): { slope: number; intercept: number } {
  const margin = 1 / (examples.length + 2);
  let slope = 0;
  let intercept = 0;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [slopeGradient, interceptGradient, ss, si, ii] = [0, 0, 1e-6, 0, 1e-6];
    for (const [i, { positive, weight = 1 }] of examples.entries()) {
      const p = probabilityOf(wasm, slope * scores[i] + intercept);
      const error = weight * ((positive ? 1 - margin : margin) - p);
      const curvature = weight * p * (1 - p);
      slopeGradient += error * scores[i];
      interceptGradient += error;
      ss += curvature * scores[i] * scores[i];
      si += curvature * scores[i];
      ii += curvature;
    }
    const determinant = ss * ii - si * si;
    slope += (ii * slopeGradient - si * interceptGradient) / determinant;
    intercept += (ss * interceptGradient - si * slopeGradient) / determinant;
  }
  return { slope, intercept };
}

function rescaled(svm: Svm, slope: number, intercept: number): Svm {
  const bias = rounded(slope * svm.bias + intercept);
  const scale = (value: number): number => rounded(slope * value);
  if (svm.kernel === "linear") return { ...svm, weights: svm.weights.map(scale), bias };
  const vectors = svm.vectors.map((vector) => vector.map(rounded));
  return { ...svm, vectors, coefficients: svm.coefficients.map(scale), bias };
}

/** Weights the two classes so that the positive one has this share of the total. */
export function balanced<T extends Example>(examples: T[], share = 0.5): T[] {
  const weightOf = (positive: boolean): number =>
    sum(examples.map((e) => (e.positive === positive ? (e.weight ?? 1) : 0)));
  const [positives, negatives] = [weightOf(true), weightOf(false)];
  const total = positives + negatives;
  return examples.map((e) => ({
    ...e,
    weight: (e.weight ?? 1) * total * (e.positive ? share / positives : (1 - share) / negatives),
  }));
}

/** Both classes must have examples. */
export function fitClassifier(wasm: Wasm, examples: Example[], options: SvmOptions): Classifier {
  const columns = range(examples[0].features.length).map((d) => examples.map(({ features }) => features[d]));
  const means = columns.map((column) => rounded(mean(column)));
  const spread = (column: number[], centre: number): number =>
    Math.sqrt(mean(column.map((x) => (x - centre) * (x - centre))));
  const deviations = columns.map((column, d) => rounded(Math.max(spread(column, means[d]), 1e-3)));
  const scaled = examples.map((e) => ({ ...e, features: standardised({ means, deviations }, e.features) }));
  const svm = fitSvm(wasm, scaled, options);
  const scores = scoreSvm(wasm, svm, packRows(scaled.map(({ features }) => features)));
  const { slope, intercept } = fitCalibration(wasm, scores, examples);
  return { means, deviations, svm: rescaled(svm, slope, intercept) };
}
