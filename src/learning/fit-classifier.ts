import { mean, range, rounded, sum } from "../core/numbers.js";
import type { Wasm } from "../kernels/wasm.js";
import { type Classifier, standardised } from "./classifier.js";
import { fitLogistic } from "./fit-logistic.js";
import { packRows, type Svm, scoreSvm } from "./svm.js";
import { type Example, fitSvm, type SvmOptions } from "./svm-solver.js";

/** Just enough to keep the calibration finite where the classes do not overlap. */
const CALIBRATION_STIFFNESS = 0.05;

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
  // Platt's calibration: the line from score to log-odds that fits best.
  const scored = examples.map((example, i) => ({ ...example, features: [scores[i]] }));
  const [slope, intercept] = fitLogistic(wasm, scored, [0, 0], CALIBRATION_STIFFNESS);
  return { means, deviations, svm: rescaled(svm, slope, intercept) };
}

/** The classifier whose log-odds are `share` of the fitted one's and the rest the base's. Only linear ones mix. */
export function blended(base: Classifier | undefined, fitted: Classifier, share: number): Classifier {
  if (base?.svm.kernel !== "linear" || fitted.svm.kernel !== "linear") return fitted;
  const slopes = base.svm.weights.map((weight, d) => weight / base.deviations[d]);
  const atMeans = base.svm.bias + sum(slopes.map((slope, d) => slope * (fitted.means[d] - base.means[d])));
  const mix = (old: number, fresh: number): number => rounded(old + share * (fresh - old));
  const weights = fitted.svm.weights.map((weight, d) => mix(slopes[d] * fitted.deviations[d], weight));
  return { ...fitted, svm: { kernel: "linear", weights, bias: mix(atMeans, fitted.svm.bias) } };
}
