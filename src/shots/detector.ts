import { HISTOGRAM_BINS } from "../../assembly/pixels/constants.js";
import type { AnalysisOptions } from "../core/options.js";
import { type Picture, type PictureBatch, type PixelBackend, pictureBytes } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { THUMBNAIL_HEIGHT, THUMBNAIL_WIDTH } from "../picture/geometry.js";
import type { FrameInfo, TransitionFinder } from "./finder.js";
import { HierarchicalSearch } from "./hierarchy.js";
import { type DetectedShot, type DetectedShots, ShotList, type VideoEnd } from "./shot-list.js";

export type { DetectedShot, DetectedShots };
export type ShotOptions = Pick<AnalysisOptions, "method" | "sensitivity" | "minShotLength">;

const THUMBNAIL = { width: THUMBNAIL_WIDTH, height: THUMBNAIL_HEIGHT };
const BATCH_FRAMES = 32;
const BATCH_SECONDS = 1;
const DEFAULT_MIN_SHOT_LENGTH = 0.1;

/** Finds the transitions and shots of a video from its thumbnails, as they come. */
export class ShotDetector {
  readonly #wasm: Wasm;
  readonly #backend: PixelBackend;
  readonly #finder: TransitionFinder;
  readonly #list: ShotList;
  readonly #batch: Omit<PictureBatch, "count">;
  #batched: FrameInfo[] = [];

  /** On WASM, `onShot` hears of a shot within 6 s of media, plus `minShotLength`, after it ends. */
  constructor(wasm: Wasm, backend: PixelBackend, options: ShotOptions, onShot: (shot: DetectedShot) => void) {
    const { sensitivity = 0.5, minShotLength = DEFAULT_MIN_SHOT_LENGTH } = options;
    this.#wasm = wasm;
    this.#backend = backend;
    this.#list = new ShotList(minShotLength, onShot);
    this.#finder = new HierarchicalSearch(wasm, sensitivity, (transition) => this.#list.addTransition(transition));
    this.#batch = { ...THUMBNAIL, pointer: wasm.allocate(BATCH_FRAMES * pictureBytes(THUMBNAIL)) };
  }

  /** The thumbnail is read during the call and not kept. */
  push(thumbnail: Picture, frame: FrameInfo): void {
    const bytes = pictureBytes(THUMBNAIL);
    this.#wasm
      .u8(this.#batch.pointer + this.#batched.length * bytes, bytes)
      .set(this.#wasm.u8(thumbnail.pointer, bytes));
    this.#batched.push({ ...frame });
    if (this.#batched.length === BATCH_FRAMES || frame.time - this.#batched[0].time >= BATCH_SECONDS) this.flush();
  }

  /** Sends the frames that wait for a full batch. Await the back end's `drain` between this and `finish`. */
  flush(): void {
    const frames = this.#batched;
    if (frames.length === 0) return;
    this.#batched = [];
    this.#backend.run("histograms", { ...this.#batch, count: frames.length }, (counts) => {
      frames.forEach((info, i) => {
        const frame = { ...info, histogram: counts.subarray(i * HISTOGRAM_BINS, (i + 1) * HISTOGRAM_BINS) };
        this.#list.addFrame(frame);
        this.#finder.push(frame);
      });
      this.#list.settle(this.#finder.settledUntil);
    });
  }

  finish(end: VideoEnd): DetectedShots {
    this.#finder.finish();
    return this.#list.finish(end);
  }
}
