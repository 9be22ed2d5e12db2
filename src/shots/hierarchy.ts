import type { Transition } from "../core/result.js";
import type { Wasm } from "../kernels/wasm.js";
import type { CountedFrame, OnTransition, TransitionFinder } from "./finder.js";

/** The coarsest step: the paper's N, in seconds so that it suits every frame rate. */
const COARSE_STEP = 1.28;
const COARSE_THRESHOLD = 0.06;
/** What each halving of the step does to the threshold. */
const THRESHOLD_FALL = 0.95;
/** Flagged frames this close belong to one transition. */
const JOIN_SECONDS = 0.25;
const LONGEST_TRANSITION = 3;

/**
 * Iyengar and Neti's hierarchical search. It compares frames far apart by the KL divergence of their histograms,
 * and looks between them, at half the step and a lower threshold, only where they differ.
 */
export class HierarchicalSearch implements TransitionFinder {
  /** How many pairs of frames it has compared. */
  comparisons = 0;
  readonly #log: (x: number) => number;
  readonly #threshold: number;
  readonly #onTransition: OnTransition;
  #frames: CountedFrame[] = [];
  #open: Transition | undefined;

  constructor(wasm: Wasm, sensitivity: number, onTransition: OnTransition) {
    this.#log = wasm.kernels.log;
    this.#threshold = COARSE_THRESHOLD * wasm.kernels.exp(3 * (0.5 - sensitivity));
    this.#onTransition = onTransition;
  }

  get settledUntil(): number {
    return this.#open?.start ?? this.#frames[0]?.time ?? Number.NEGATIVE_INFINITY;
  }

  push(frame: CountedFrame): void {
    this.#frames.push(frame);
    if (frame.time - this.#frames[0].time < COARSE_STEP) return;
    this.#search(0, this.#frames.length - 1, this.#threshold);
    this.#frames = [frame];
    if (this.#open && frame.time - this.#open.end > JOIN_SECONDS) this.#close();
  }

  finish(): void {
    if (this.#frames.length > 1) this.#search(0, this.#frames.length - 1, this.#threshold);
    this.#frames = [];
    this.#close();
  }

  #search(first: number, last: number, threshold: number): void {
    if (this.#divergence(this.#frames[first].histogram, this.#frames[last].histogram) <= threshold) return;
    if (last - first === 1) {
      if (!this.#frames[last].damaged) this.#flag(this.#frames[last].time);
      return;
    }
    const middle = (first + last) >> 1;
    this.#search(first, middle, threshold * THRESHOLD_FALL);
    this.#search(middle, last, threshold * THRESHOLD_FALL);
  }

  /** The paper's equation 2, with one added to every count so that an empty bin gives a finite answer. */
  #divergence(p: Int32Array, q: Int32Array): number {
    this.comparisons++;
    let divergence = 0;
    let total = 0;
    for (let bin = 0; bin < p.length; bin++) {
      if (p[bin] !== q[bin]) divergence += (p[bin] + 1) * this.#log((p[bin] + 1) / (q[bin] + 1));
      total += p[bin] + 1;
    }
    return divergence / total;
  }

  /** One flagged frame is a cut, and a run of them is a gradual transition. */
  #flag(time: number): void {
    const open = this.#open;
    if (open && time - open.end <= JOIN_SECONDS && time - open.start <= LONGEST_TRANSITION) {
      this.#open = { kind: "gradual", start: open.start, end: time };
    } else {
      this.#close();
      this.#open = { kind: "cut", start: time, end: time };
    }
  }

  #close(): void {
    if (this.#open) this.#onTransition(this.#open);
    this.#open = undefined;
  }
}
