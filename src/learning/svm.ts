import { SVM_BLOCK } from "../../assembly/learning/constants.js";
import type { Wasm } from "../kernels/wasm.js";

export interface LinearSvm {
  kernel: "linear";
  weights: number[];
  bias: number;
}

export interface RbfSvm {
  kernel: "rbf";
  gamma: number;
  vectors: number[][];
  /** Each support vector's multiplier times its sign. */
  coefficients: number[];
  bias: number;
}

export type Svm = LinearSvm | RbfSvm;

export function packRows(rows: readonly ArrayLike<number>[]): Float32Array {
  const width = rows[0]?.length ?? 0;
  const packed = new Float32Array(rows.length * width);
  for (const [i, row] of rows.entries()) packed.set(row, i * width);
  return packed;
}

/** Copies vectors into WASM memory in the RBF kernel's layout, with room for one value each in `kernels`. */
export function storeRbfVectors(
  wasm: Wasm,
  vectors: readonly ArrayLike<number>[],
): { blocks: number; kernels: number } {
  const dimensions = vectors[0]?.length ?? 0;
  const padded = Math.ceil(vectors.length / SVM_BLOCK) * SVM_BLOCK;
  const blocks = new Float32Array(padded * dimensions);
  for (const [i, vector] of vectors.entries()) {
    const lane = i % SVM_BLOCK;
    for (let d = 0; d < dimensions; d++) blocks[(i - lane) * dimensions + d * SVM_BLOCK + lane] = vector[d];
  }
  return { blocks: wasm.store(blocks), kernels: wasm.allocate(padded * 4) };
}

/** The decision value of each packed row: positive for the positive class. */
export function scoreSvm(wasm: Wasm, svm: Svm, rows: Float32Array): Float32Array {
  const dimensions = (svm.kernel === "linear" ? svm.weights : svm.vectors[0]).length;
  const count = rows.length / dimensions;
  const { linearScores, rbfKernels } = wasm.kernels;
  return wasm.scoped(() => {
    const input = wasm.store(rows);
    const scores = wasm.allocate(count * 4);
    if (svm.kernel === "linear") {
      linearScores(input, count, dimensions, wasm.store(Float32Array.from(svm.weights)), svm.bias, scores);
    } else {
      const coefficients = wasm.store(Float32Array.from(svm.coefficients));
      const { blocks, kernels } = storeRbfVectors(wasm, svm.vectors);
      for (let i = 0; i < count; i++) {
        rbfKernels(input + i * dimensions * 4, dimensions, blocks, svm.vectors.length, svm.gamma, kernels);
        linearScores(kernels, 1, svm.vectors.length, coefficients, svm.bias, scores + i * 4);
      }
    }
    return wasm.f32(scores, count).slice();
  });
}
