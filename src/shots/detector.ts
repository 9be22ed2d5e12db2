import { HISTOGRAM_BINS } from "../../assembly/pixels/constants.js";
import shippedWeights from "../../models/shots.json" with { type: "json" };
import type { AnalysisOptions } from "../core/options.js";
import type { Picture, PixelBackend } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { THUMBNAIL, THUMBNAIL_BYTES } from "../picture/geometry.js";
import { DamageJudge } from "./damage.js";
import type { CountedFrame, FrameInfo, OnTransition, TransitionFinder } from "./finder.js";
import { HierarchicalSearch } from "./hierarchy.js";
import type { NetworkWeights } from "./network.js";
import { NetworkFinder } from "./network-finder.js";
import { type DetectedShot, type DetectedShots, ShotList, type VideoEnd } from "./shot-list.js";

export type { DetectedShot, DetectedShots };

export interface ShotOptions extends Pick<AnalysisOptions, "method" | "sensitivity" | "minShotLength"> {
  /** Other weights for the default method's network, for cross-validation. */
  shotWeights?: NetworkWeights;
}

const BATCH_FRAMES = 32;
const BATCH_SECONDS = 1;
const DEFAULT_MIN_SHOT_LENGTH = 0.1;
/** Where a source leaves out this many seconds of frames, it vouches that no transition lies among them. */
export const LEAST_SKIP = 0.25;

/** Finds the transitions and shots of a video from its thumbnails, as they come. */
export class ShotDetector {
  readonly finder: TransitionFinder;
  readonly #wasm: Wasm;
  readonly #backend: PixelBackend;
  readonly #list: ShotList;
  readonly #damage = new DamageJudge();
  /** Room for batches of thumbnails. One is in use from its first frame until its histograms come back. */
  readonly #spareRooms: number[] = [];
  #batch: { pointer: number; frames: FrameInfo[] } | undefined;
  #last: FrameInfo | undefined;

  /** On WASM, `onShot` hears of a shot within 5 s of media, plus `minShotLength`, after its transition ends. */
  constructor(wasm: Wasm, backend: PixelBackend, options: ShotOptions, onShot: (shot: DetectedShot) => void) {
    const {
      method,
      sensitivity = 0.5,
      minShotLength = DEFAULT_MIN_SHOT_LENGTH,
      shotWeights = shippedWeights,
    } = options;
    const onTransition: OnTransition = (transition) => this.#list.addTransition(transition);
    this.#wasm = wasm;
    this.#backend = backend;
    this.#list = new ShotList(minShotLength, onShot);
    this.finder =
      method === "paper"
        ? new HierarchicalSearch(wasm, sensitivity, onTransition)
        : new NetworkFinder(wasm, shotWeights, sensitivity, onTransition);
  }

  /** The thumbnail is read during the call and not kept. This may allocate, so never call it inside `wasm.scoped`. */
  push(thumbnail: Picture, frame: FrameInfo): void {
    this.#batch ??= {
      pointer: this.#spareRooms.pop() ?? this.#wasm.allocate(BATCH_FRAMES * THUMBNAIL_BYTES),
      frames: [],
    };
    const { pointer, frames } = this.#batch;
    this.#wasm.copy(thumbnail.pointer, pointer + frames.length * THUMBNAIL_BYTES, THUMBNAIL_BYTES);
    if (frames.push(frame) === BATCH_FRAMES || frame.time - frames[0].time >= BATCH_SECONDS) this.flush();
  }

  /** Sends the frames that wait for a full batch. Await the back end's `drain` between this and `finish`. */
  flush(): void {
    if (!this.#batch) return;
    const { pointer, frames } = this.#batch;
    this.#batch = undefined;
    this.#backend.run("histograms", { ...THUMBNAIL, pointer, count: frames.length }, (counts) => {
      frames.forEach((frame, i) => {
        const histogram = counts.subarray(i * HISTOGRAM_BINS, (i + 1) * HISTOGRAM_BINS);
        const damaged = this.#damage.excuses(frame, histogram);
        this.#examine({ time: frame.time, index: frame.index, damaged, histogram }, pointer + i * THUMBNAIL_BYTES);
      });
      this.#spareRooms.push(pointer);
      this.#list.settle(this.finder.settledUntil);
    });
  }

  finish(end: VideoEnd): DetectedShots {
    this.finder.finish();
    return this.#list.finish(end);
  }

  #examine(frame: CountedFrame, thumbnail: number): void {
    const last = this.#last;
    if (last && frame.index > last.index + 1 && frame.time - last.time >= LEAST_SKIP) {
      this.finder.finish();
      this.#list.settle(frame.time);
    }
    this.#last = frame;
    this.#list.addFrame(frame);
    this.finder.push(frame, thumbnail);
  }
}
