import { CHAPTER_SECONDS, chapterAt, READINGS, type WatchedFrame } from "../../analysis/chapters.js";
import { range } from "../../core/numbers.js";
import type { Learnt } from "../../media/ffmpeg/ffmpeg-source.js";
import type { MediaSink } from "../../media/source.js";
import { THUMBNAIL, THUMBNAIL_BYTES } from "../../picture/geometry.js";
import { planesOf } from "../../picture/planes.js";
import { Helper } from "./helper.js";
import type { Chapter } from "./watch.js";

/** The chapters would not add up to what one pass over the file gives. */
export class Unshareable extends Error {}

/** Helpers that take a file's chapters in turn. Their work is pushed on in order. */
export class Team {
  readonly #helpers: Helper[];
  /** Each helper's next chapter. */
  readonly #replies: Promise<Chapter | null>[];
  readonly #chapters: number;
  #next = 0;
  #seam: string | undefined;
  #spare: ArrayBuffer | undefined;

  constructor(learnt: Learnt, size: number) {
    this.#chapters = chapterAt(learnt.index.times.at(-1) as number) + 1;
    this.#helpers = range(Math.min(size, this.#chapters)).map(() => new Helper(learnt));
    this.#replies = this.#helpers.map((helper, number) => helper.watch(number));
  }

  /** Where the chapter that is to be pushed next begins. Infinity after the last. */
  get nextStart(): number {
    return this.#next < this.#chapters ? this.#next * CHAPTER_SECONDS : Infinity;
  }

  async pushNext(sink: MediaSink): Promise<void> {
    const turn = this.#next % this.#helpers.length;
    const chapter = await this.#replies[turn];
    // After a seek, some streams take a while to decode exactly, and frames may come at another size.
    if (!chapter || (this.#seam && chapter.opening !== this.#seam)) throw new Unshareable();
    this.#seam = chapter.closing;
    const later = this.#next++ + this.#helpers.length;
    if (later < this.#chapters) this.#replies[turn] = this.#helpers[turn].watch(later, this.#spare);
    const { frames, thumbnails, readings } = chapter;
    for (let i = 0; i < frames.length; i++) {
      const planes = planesOf(thumbnails.subarray(i * THUMBNAIL_BYTES), THUMBNAIL);
      const frame: WatchedFrame = { ...frames[i], ...planes, [READINGS]: i === 0 ? readings : [] };
      sink.pushFrame(frame);
      const busy = sink.backPressure();
      if (busy) await busy;
    }
    this.#spare = thumbnails.buffer;
  }

  async stop(): Promise<void> {
    await Promise.all(this.#helpers.map((helper) => helper.stop()));
  }
}
