import { MOTION_MEASURES, SKETCH_BYTES } from "../../assembly/shots/constants.js";
import type { Picture } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { runOnWasm } from "../kernels/wasm-backend.js";
import { histogramDistance } from "./histogram.js";

// Three quarters of the least that any transition gives in the training clips, between frames 2 s apart.
const MOST_UNEXPLAINED = 2.5;
const MOST_HISTOGRAM_DISTANCE = 0.085;
/** Which of `measureMotion`'s measures is what the motion of blocks leaves unexplained. */
const UNEXPLAINED = 2;

/** The top of the paper's hierarchy: tells whether two frames seconds apart are surely of one shot. */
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

  /** Whether this thumbnail shows the same view as the one before it. The first does not. */
  continues(thumbnail: Picture): boolean {
    const wasm = this.#wasm;
    const [before, now] = this.#sketches.reverse();
    const previous = this.#histogram;
    this.#histogram = runOnWasm(wasm, "histograms", { ...thumbnail, count: 1 });
    wasm.kernels.makeSketch(thumbnail.pointer, now);
    if (!previous || histogramDistance(previous, this.#histogram) > MOST_HISTOGRAM_DISTANCE) return false;
    wasm.kernels.measureMotion(before, now, this.#measures);
    return wasm.f32(this.#measures, MOTION_MEASURES)[UNEXPLAINED] <= MOST_UNEXPLAINED;
  }
}
