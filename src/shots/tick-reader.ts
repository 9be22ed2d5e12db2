import type { Tick } from "./change-meter.js";
import type { OnTransition } from "./finder.js";

/** A run of ticks lasts while the chance of a transition stays above this share of the threshold. */
const RUN_SHARE = 0.6;
/** A gradual transition outlives a lull of this many ticks, such as the black in the middle of a dip. */
const LONGEST_LULL = 2;
const LONGEST_TRANSITION = 3;
/** A cut this likely stands, however the motion beside it looks. */
const SURE_CUT = 0.7;

interface Run {
  /** The time of the tick before it. */
  start: number;
  end: number;
  lull: number;
  /** The greatest chance of any transition, and the sum of the chances of a gradual one. */
  peak: number;
  gradual: number;
  /** The likeliest tick for a cut, of those without damage. */
  cut: number;
  cutTime: number;
  damaged: boolean;
}

/** Reads transitions from each tick's chances of being a cut and of lying in a gradual transition. */
export class TickReader {
  readonly #threshold: number;
  readonly #onTransition: OnTransition;
  #run: Run | undefined;
  #time = Number.NEGATIVE_INFINITY;

  constructor(threshold: number, onTransition: OnTransition) {
    this.#threshold = threshold;
    this.#onTransition = onTransition;
  }

  get settledUntil(): number {
    return this.#run?.start ?? this.#time;
  }

  push(tick: Tick, cut: number, gradual: number): void {
    if (cut + gradual >= RUN_SHARE * this.#threshold) this.#extend(tick, cut, gradual);
    else if (this.#run && (isCut(this.#run) || ++this.#run.lull > LONGEST_LULL)) this.#close();
    this.#time = tick.time;
  }

  finish(): void {
    this.#close();
    this.#time = Number.NEGATIVE_INFINITY;
  }

  #extend(tick: Tick, cut: number, gradual: number): void {
    if (this.#run && tick.time - this.#run.start > LONGEST_TRANSITION) this.#close();
    const start = Number.isFinite(this.#time) ? this.#time : tick.time;
    this.#run ??= { start, end: start, lull: 0, peak: 0, gradual: 0, cut: 0, cutTime: start, damaged: false };
    const run = this.#run;
    run.end = tick.time;
    run.lull = 0;
    run.peak = Math.max(run.peak, cut + gradual);
    run.gradual += gradual;
    run.damaged ||= tick.damaged;
    if (cut > run.cut && !tick.damaged) Object.assign(run, { cut, cutTime: tick.jumpTime });
  }

  #close(): void {
    const run = this.#run;
    this.#run = undefined;
    if (!run || run.peak < this.#threshold || (run.damaged && run.cut <= SURE_CUT)) return;
    if (isCut(run)) this.#onTransition({ kind: "cut", start: run.cutTime, end: run.cutTime });
    else this.#onTransition({ kind: "gradual", start: run.start, end: run.end });
  }
}

function isCut(run: Run): boolean {
  return run.cut > SURE_CUT || 2 * run.cut > run.gradual;
}
