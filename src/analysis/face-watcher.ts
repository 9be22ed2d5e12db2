import type { FaceNetworks } from "../faces/networks.js";
import { FaceTracker } from "../faces/tracker.js";
import type { Picture, PixelBackend } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { type FaceReading, LipReader } from "../lips/reader.js";
import type { Frame } from "../media/source.js";
import type { PictureSampler } from "../picture/sampler.js";
import { chapterAt } from "./chapters.js";

/** Seconds. Lips are read at 25 Hz, so frames at 50 Hz or more are passed over, and those at 30 Hz are not. */
const SHORTEST_INTERVAL = 0.027;
/** Seconds. A change of the lips across a longer gap is put at its end. */
const LONGEST_INTERVAL = 0.2;

/** Finds and follows the faces in the frames, and reads their lips. */
export class FaceWatcher {
  readonly #lips: LipReader;
  readonly #tracker: FaceTracker;
  readonly #sampler: PictureSampler;
  #lastTime = -Infinity;

  constructor(
    wasm: Wasm,
    backend: PixelBackend,
    networks: FaceNetworks,
    sampler: PictureSampler,
    onReading: (reading: FaceReading) => void,
  ) {
    this.#lips = new LipReader(wasm, backend, onReading);
    this.#tracker = new FaceTracker(wasm, networks);
    this.#sampler = sampler;
  }

  push(frame: Frame, thumbnail: Picture): void {
    if (chapterAt(frame.time) !== chapterAt(this.#lastTime)) this.endChapter(frame.time);
    const interval = Math.min(frame.time - this.#lastTime, LONGEST_INTERVAL);
    if (interval < SHORTEST_INTERVAL) return;
    this.#lastTime = frame.time;
    const picture = this.#sampler.picture(frame);
    this.#lips.push(picture, this.#tracker.push(picture, thumbnail, frame.time), frame.time, interval);
  }

  /** The last frame was on screen until `time`. The readings are all given once the back end has drained. */
  endChapter(time: number): void {
    this.#lips.finish(time);
    this.#tracker.forget();
    this.#lastTime = -Infinity;
  }
}
