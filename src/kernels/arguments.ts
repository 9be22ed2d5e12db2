// The kernels trust their pointers and counts, so what comes from outside is checked first.
import { SpeechshotError } from "../core/errors.js";
import type { Svm } from "../learning/svm.js";

export function expect(met: boolean, message: string): void {
  if (!met) throw new SpeechshotError("INVALID_OPTION", message);
}

export function checkCount(name: string, value: number, most = 0x7fffffff): void {
  expect(Number.isInteger(value) && value >= 1 && value <= most, `${name} must be a whole number from 1 to ${most}`);
}

export function checkFloats(name: string, values: Float32Array): Float32Array {
  expect(values instanceof Float32Array, `${name} must be a Float32Array`);
  return values;
}

/** How many items of this size the values hold, which must be a whole number. */
export function countOf(name: string, { length }: ArrayLike<number>, size: number): number {
  expect(length % size === 0, `the length of ${name} must be a multiple of ${size}, not ${length}`);
  return length / size;
}

export function svmDimensions(svm: Svm): number {
  expect(svm?.kernel === "linear" || svm?.kernel === "rbf", 'svm.kernel must be "linear" or "rbf"');
  expect(Number.isFinite(svm.bias), "svm.bias must be a number");
  if (svm.kernel === "linear") {
    expect(svm.weights?.length > 0, "svm.weights must be a list of numbers");
    return svm.weights.length;
  }
  const dimensions = svm.vectors?.[0]?.length;
  expect(
    dimensions > 0 && svm.vectors.every(({ length }) => length === dimensions),
    "svm.vectors must be lists of one length",
  );
  expect(svm.coefficients?.length === svm.vectors.length, "svm.coefficients must hold one number for each vector");
  expect(Number.isFinite(svm.gamma) && svm.gamma > 0, "svm.gamma must be a number above 0");
  return dimensions;
}
