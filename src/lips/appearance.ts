import { CELL_HEIGHT, CELL_WIDTH, PATCH_HEIGHT, PATCH_WIDTH } from "../../assembly/lips/constants.js";
import { range } from "../core/numbers.js";
import type { Wasm } from "../kernels/wasm.js";
import { FIRST_FLOW, FIRST_TERM, FLOW_COLUMNS, FLOW_ROWS, TERM_COLUMNS, TERM_ROWS } from "./columns.js";

export const PATCH_PIXELS = PATCH_WIDTH * PATCH_HEIGHT;

const CELLS_ACROSS = PATCH_WIDTH / CELL_WIDTH;
/** A cell whose gradients are under about 1/20 of the patch's contrast shows no reliable motion. */
const DAMPING = (0.002 * CELL_WIDTH * CELL_HEIGHT) / PATCH_PIXELS;

/** Measures mouth patches whose luma is floats of unit norm. */
export class Appearance {
  readonly #wasm: Wasm;
  readonly #down: number;
  readonly #across: number;
  readonly #scratch: number;

  constructor(wasm: Wasm) {
    const wave = (term: number, at: number, length: number): number =>
      wasm.kernels.cos((Math.PI * term * (at + 0.5)) / length) / Math.sqrt(length);
    const down = range(TERM_ROWS).flatMap((term) => range(PATCH_HEIGHT).map((y) => wave(term, y, PATCH_HEIGHT)));
    const across = range(PATCH_WIDTH).flatMap((x) => range(TERM_COLUMNS).map((term) => wave(2 * term, x, PATCH_WIDTH)));
    this.#wasm = wasm;
    this.#down = wasm.store(Float32Array.from(down));
    this.#across = wasm.store(Float32Array.from(across));
    this.#scratch = wasm.allocate(4 * TERM_ROWS * (PATCH_WIDTH + TERM_COLUMNS));
  }

  /** Fills the row's cosine terms. */
  writeTerms(luma: number, row: Float32Array): void {
    const terms = this.#scratch + 4 * TERM_ROWS * PATCH_WIDTH;
    this.#wasm.kernels.matmul(this.#down, luma, 0, this.#scratch, TERM_ROWS, PATCH_HEIGHT, PATCH_WIDTH);
    this.#wasm.kernels.matmul(this.#scratch, this.#across, 0, terms, TERM_ROWS, PATCH_WIDTH, TERM_COLUMNS);
    row.set(this.#wasm.f32(terms, TERM_ROWS * TERM_COLUMNS), FIRST_TERM);
  }

  /** Fills the row's flow. Each cell is paired with its mirror image, since lips move symmetrically and heads do not. */
  writeFlow(before: number, after: number, row: Float32Array): void {
    this.#wasm.kernels.cellFlow(before, after, DAMPING, this.#scratch);
    const flow = this.#wasm.f32(this.#scratch, 2 * FLOW_ROWS * CELLS_ACROSS);
    for (let y = 0; y < FLOW_ROWS; y++) {
      for (let x = 0; x < CELLS_ACROSS / 2; x++) {
        const left = 2 * (y * CELLS_ACROSS + x);
        const right = 2 * ((y + 1) * CELLS_ACROSS - 1 - x);
        row[FIRST_FLOW + y * FLOW_COLUMNS + 2 * x] = (flow[left] - flow[right]) / 2;
        row[FIRST_FLOW + y * FLOW_COLUMNS + 2 * x + 1] = (flow[left + 1] + flow[right + 1]) / 2;
      }
    }
  }
}
