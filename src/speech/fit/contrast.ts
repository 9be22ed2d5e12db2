import type { Wasm } from "../../kernels/wasm.js";

/** How sharply the loss tells a scrap's own sound from the others'. */
const SHARPNESS = 13;

/**
 * The gradient of a contrastive loss over a batch of scraps, in which the lips' curves of each scrap should correlate
 * with its own sound's and with no other's.
 */
export class Contrast {
  readonly #wasm: Wasm;
  readonly #scraps: number;
  readonly #length: number;
  readonly #units: number[];
  readonly #errors: number[];
  readonly #scratch: number;

  /** `length` is the number of values in one scrap's curves. */
  constructor(wasm: Wasm, scraps: number, length: number) {
    this.#wasm = wasm;
    this.#scraps = scraps;
    this.#length = length;
    this.#units = [0, 1].map(() => wasm.allocate(4 * scraps * length));
    this.#errors = [0, 1].map(() => wasm.allocate(4 * scraps * scraps));
    this.#scratch = wasm.allocate(4 * scraps * length);
  }

  /** Replaces the two networks' outputs by their gradients. */
  differentiate(outputs: Float32Array[]): void {
    const [wasm, scraps, length] = [this.#wasm, this.#scraps, this.#length];
    const { matmul, transpose, unitSeries } = wasm.kernels;
    for (const [side, { byteOffset }] of outputs.entries())
      unitSeries(byteOffset, scraps, length, length, this.#units[side]);
    transpose(this.#units[1], scraps, length, this.#scratch);
    matmul(this.#units[0], this.#scratch, 0, this.#errors[0], scraps, length, scraps);
    this.#toErrors(wasm.f32(this.#errors[0], scraps * scraps));
    transpose(this.#errors[0], scraps, scraps, this.#errors[1]);
    for (const [side, output] of outputs.entries()) {
      matmul(this.#errors[side], this.#units[1 - side], 0, this.#scratch, scraps, scraps, length);
      const [pulls, units] = [this.#scratch, this.#units[side]].map((pointer) => wasm.f32(pointer, scraps * length));
      for (let from = 0; from < output.length; from += length) {
        let [along, norm] = [0, 1e-6];
        for (let at = from; at < from + length; at++) {
          along += pulls[at] * units[at];
          norm += output[at] * units[at];
        }
        for (let at = from; at < from + length; at++) output[at] = (pulls[at] - along * units[at]) / norm;
      }
    }
  }

  /** From correlations to the errors of a softmax along the rows plus one down the columns, in place. */
  #toErrors(matrix: Float32Array): void {
    const scraps = this.#scraps;
    const [rowTotals, columnTotals] = [new Float64Array(scraps), new Float64Array(scraps)];
    for (let row = 0, at = 0; row < scraps; row++) {
      for (let column = 0; column < scraps; column++, at++) {
        matrix[at] = this.#wasm.kernels.exp(SHARPNESS * matrix[at]);
        rowTotals[row] += matrix[at];
        columnTotals[column] += matrix[at];
      }
    }
    for (let row = 0, at = 0; row < scraps; row++) {
      for (let column = 0; column < scraps; column++, at++) {
        matrix[at] = matrix[at] / rowTotals[row] + matrix[at] / columnTotals[column] - (row === column ? 2 : 0);
      }
    }
  }
}
