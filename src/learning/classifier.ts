import type { Wasm } from "../kernels/wasm.js";
import { packRows, type Svm, scoreSvm } from "./svm.js";

/** An SVM over standardised features, scaled so that its decision value is the log-odds of the positive class. */
export interface Classifier {
  means: number[];
  deviations: number[];
  svm: Svm;
}

export function standardised({ means, deviations }: Omit<Classifier, "svm">, features: ArrayLike<number>): number[] {
  return means.map((mean, d) => (features[d] - mean) / deviations[d]);
}

/** The log-odds that each row is of the positive class. */
export function classify(wasm: Wasm, classifier: Classifier, rows: readonly ArrayLike<number>[]): Float32Array {
  return scoreSvm(wasm, classifier.svm, packRows(rows.map((row) => standardised(classifier, row))));
}

export function probabilityOf(wasm: Wasm, logOdds: number): number {
  return 1 / (1 + wasm.kernels.exp(-logOdds));
}
