import {
  BLEND_MEASURES,
  DIFFERENCE_MEASURES,
  LOOK_MEASURES,
  MOTION_MEASURES,
  SKETCH_BYTES,
} from "../../assembly/shots/constants.js";
import type { Wasm } from "../kernels/wasm.js";
import type { CountedFrame } from "./finder.js";
import { histogramDistance } from "./histogram.js";

/** Change is measured on this clock, so that neither the measures nor their cost depend on the frame rate. */
export const TICKS_PER_SECOND = 12.5;
/** Keeps the clock's edges off the times that frames have at common rates, where rounding would pick the side. */
const CLOCK_PHASE = 0.14;
/** Each tick is compared across these many ticks before and after it. */
const REACHES = [1, 2, 4, 8];
const MOST_REACH = 8;
const RING = 2 * MOST_REACH + 1;
const PAIR_MEASURES = DIFFERENCE_MEASURES + MOTION_MEASURES + 1;
const JUMP_MEASURES = 2 + PAIR_MEASURES + LOOK_MEASURES;
export const MEASURES = JUMP_MEASURES + REACHES.length * (PAIR_MEASURES + BLEND_MEASURES);
/** Brings a histogram distance to the order of grey levels, like the other measures. */
const HISTOGRAM_SCALE = 20;
/** Added to each measure before its logarithm is taken: the change that noise alone makes. */
const NOISE = 0.15;

/** The frames after one tick of the clock, up to the next. */
export interface Tick {
  /** The time of its last frame. */
  time: number;
  /** The time of the frame that differs most from the one before: a cut, if the tick has one. */
  jumpTime: number;
  /** Whether damage could explain that difference. */
  damaged: boolean;
}

interface View {
  sketch: number;
  frame: CountedFrame;
}

/** `measures` points to MEASURES floats, which are valid during the call. */
export type OnTick = (tick: Tick, measures: number) => void;

/**
 * Measures how the picture changes around each tick, at several scales of time. A run of frames is treated as if its
 * first and last stood still for `margin` more ticks, which are measured too.
 */
export class ChangeMeter {
  readonly #wasm: Wasm;
  readonly #margin: number;
  readonly #onTick: OnTick;
  readonly #ring: (View & { tick: Tick; jumpMeasures: Float32Array })[];
  readonly #latest: View;
  readonly #incoming: View;
  readonly #jump: [before: View, after: View];
  readonly #row: number;
  #ticks = 0;
  #clock = 0;
  #jumpSize = -1;
  #travelled = 0;

  constructor(wasm: Wasm, margin: number, onTick: OnTick) {
    // Each view's frame is set, with its sketch, before it is read.
    const view = () => ({ sketch: wasm.allocate(SKETCH_BYTES) }) as View;
    this.#wasm = wasm;
    this.#margin = margin;
    this.#onTick = onTick;
    this.#ring = Array.from({ length: RING }, () => ({
      ...view(),
      tick: { time: 0, jumpTime: 0, damaged: false },
      jumpMeasures: new Float32Array(JUMP_MEASURES),
    }));
    this.#latest = view();
    this.#incoming = view();
    this.#jump = [view(), view()];
    this.#row = wasm.allocate(4 * MEASURES);
  }

  push(frame: CountedFrame, thumbnail: number): void {
    const clock = Math.floor(frame.time * TICKS_PER_SECOND + CLOCK_PHASE);
    this.#wasm.kernels.makeSketch(thumbnail, this.#incoming.sketch);
    this.#incoming.frame = frame;
    if (this.#ticks === 0) {
      this.#copy(this.#incoming, this.#latest);
      this.#standStill(MOST_REACH + this.#margin);
      this.#clock = clock - 1;
    } else if (clock - this.#clock > 2) {
      this.#holdUntil(frame.time, Math.min(clock - this.#clock - 1, 2 * RING));
    }
    this.#step(this.#incoming);
    this.#copy(this.#incoming, this.#latest);
    if (clock !== this.#clock) this.#tick(frame.time);
    this.#clock = clock;
  }

  /** Measures what is left of this run of frames. The next push starts another. */
  finish(): void {
    if (this.#ticks > 0) this.#standStill(1 + MOST_REACH + this.#margin);
    this.#ticks = 0;
  }

  #standStill(ticks: number): void {
    for (let i = 0; i < ticks; i++) {
      this.#step(this.#latest);
      this.#tick(this.#latest.frame.time);
    }
  }

  /** A frame that stays on screen for long is the same as one repeated. Only the ends of the wait need ticks. */
  #holdUntil(time: number, ticks: number): void {
    for (let i = 1; i <= ticks; i++) {
      const [origin, offset] = 2 * i <= ticks ? [this.#latest.frame.time, i] : [time, i - ticks - 1];
      this.#step(this.#latest);
      this.#tick(origin + offset / TICKS_PER_SECOND);
    }
  }

  #step(next: View): void {
    const size = this.#wasm.kernels.sketchDistance(this.#latest.sketch, next.sketch);
    this.#travelled += size;
    if (size <= this.#jumpSize) return;
    this.#jumpSize = size;
    this.#copy(this.#latest, this.#jump[0]);
    this.#copy(next, this.#jump[1]);
  }

  #tick(time: number): void {
    const [before, after] = this.#jump;
    const entry = this.#ring[this.#ticks++ % RING];
    this.#copy(this.#latest, entry);
    entry.tick = { time, jumpTime: after.frame.time, damaged: after.frame.damaged };
    const row = this.#wasm.f32(this.#row, MEASURES);
    row[0] = this.#jumpSize;
    row[1] = this.#travelled;
    this.#measurePair(before, after, row, 2);
    this.#wasm.kernels.measureLook(entry.sketch, this.#row + 4 * (2 + PAIR_MEASURES));
    entry.jumpMeasures.set(row.subarray(0, JUMP_MEASURES));
    this.#jumpSize = -1;
    this.#travelled = 0;
    if (this.#ticks >= RING) this.#measureAround(this.#ticks - 1 - MOST_REACH, row);
  }

  #measureAround(centre: number, row: Float32Array): void {
    const { kernels } = this.#wasm;
    const middle = this.#ring[centre % RING];
    row.set(middle.jumpMeasures);
    let column = JUMP_MEASURES;
    for (const reach of REACHES) {
      const before = this.#ring[(centre - reach) % RING];
      const after = this.#ring[(centre + reach) % RING];
      this.#measurePair(before, after, row, column);
      kernels.measureBlend(before.sketch, middle.sketch, after.sketch, this.#row + 4 * (column + PAIR_MEASURES));
      column += PAIR_MEASURES + BLEND_MEASURES;
    }
    // With logarithms, a weighted sum can take the ratio of two measures.
    kernels.takeLogs(this.#row, MEASURES, NOISE);
    this.#onTick(middle.tick, this.#row);
  }

  #measurePair(a: View, b: View, row: Float32Array, column: number): void {
    const { kernels } = this.#wasm;
    kernels.measureDifference(a.sketch, b.sketch, this.#row + 4 * column);
    kernels.measureMotion(a.sketch, b.sketch, this.#row + 4 * (column + DIFFERENCE_MEASURES));
    row[column + PAIR_MEASURES - 1] = HISTOGRAM_SCALE * histogramDistance(a.frame.histogram, b.frame.histogram);
  }

  #copy(from: View, to: View): void {
    this.#wasm.copy(from.sketch, to.sketch, SKETCH_BYTES);
    to.frame = from.frame;
  }
}
