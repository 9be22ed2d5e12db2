import { MOTION_MEASURES, SKETCH_BYTES } from "../../assembly/shots/constants.js";
import { clamp } from "../core/numbers.js";
import type { Picture } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { runOnWasm } from "../kernels/wasm-backend.js";
import { histogramDistance } from "./histogram.js";

// Three quarters of the least that any transition gives in the training clips, between frames 2 s apart.
const MOST_UNEXPLAINED = 2.5;
const MOST_HISTOGRAM_DISTANCE = 0.085;
/** Which of `measureMotion`'s measures is what the motion of blocks leaves unexplained. */
const UNEXPLAINED = 2;

/** A change of up to this is taken for movement, where it is hardly more than that of most groups around it. */
const MOST_MOVEMENT = 2;
const HARDLY_MORE = 1.3;
const NEIGHBOURS = 2;

/** Whether one of a run of changes between key frames could be a transition. */
export function mayHoldTransition(changes: number[], at: number): boolean {
  const change = changes[at];
  const around = [...changes.slice(Math.max(0, at - NEIGHBOURS), at), ...changes.slice(at + 1, at + 1 + NEIGHBOURS)];
  const usual = around.sort((a, b) => a - b)[1] ?? 0;
  return change > clamp(HARDLY_MORE * usual, 1, MOST_MOVEMENT);
}

/** The top of the paper's hierarchy: measures how frames that are seconds apart differ. */
export class KeyFrameComparer {
  readonly #wasm: Wasm;
  readonly #measures: number;
  readonly #sketches: number[];
  #histogram: Int32Array | undefined;

  constructor(wasm: Wasm) {
    this.#wasm = wasm;
    this.#measures = wasm.allocate(4 * MOTION_MEASURES);
    this.#sketches = [wasm.allocate(SKETCH_BYTES), wasm.allocate(SKETCH_BYTES)];
  }

  /** How much this thumbnail differs from the one before it. Up to 1, they surely show one shot. */
  change(thumbnail: Picture): number {
    const wasm = this.#wasm;
    const [before, now] = this.#sketches.reverse();
    const previous = this.#histogram;
    this.#histogram = runOnWasm(wasm, "histograms", { ...thumbnail, count: 1 });
    wasm.kernels.makeSketch(thumbnail.pointer, now);
    if (!previous) return Infinity;
    wasm.kernels.measureMotion(before, now, this.#measures);
    return Math.max(
      histogramDistance(previous, this.#histogram) / MOST_HISTOGRAM_DISTANCE,
      wasm.f32(this.#measures, MOTION_MEASURES)[UNEXPLAINED] / MOST_UNEXPLAINED,
    );
  }
}
