import type { Transition } from "../core/result.js";

export interface FrameInfo {
  time: number;
  index: number;
  /** It shows a decoder's concealment, or follows frames that did. */
  damaged?: boolean;
  /** With `damaged`: it is whole in itself. */
  healed?: boolean;
}

export interface CountedFrame {
  time: number;
  index: number;
  /** Whether damage explains any jump from the frame before. */
  damaged: boolean;
  /** The counts of its RGB histogram. */
  histogram: Int32Array;
}

export type OnTransition = (transition: Transition) => void;

/** One method of finding transitions, which it reports in order, on frames' own times. */
export interface TransitionFinder {
  /** No transition that is yet to be reported starts before this time. */
  readonly settledUntil: number;
  /** `thumbnail` points to its pixels, which are read during the call. */
  push(frame: CountedFrame, thumbnail: number): void;
  /** Decides on the frames that were waiting for what follows them. A later push starts afresh. */
  finish(): void;
}
