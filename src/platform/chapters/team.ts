import { CHAPTER_SECONDS, chapterAt, firstFrameOf, READINGS, type WatchedFrame } from "../../analysis/chapters.js";
import { range } from "../../core/numbers.js";
import type { Learnt } from "../../media/ffmpeg/ffmpeg-source.js";
import type { MediaSink } from "../../media/source.js";
import { THUMBNAIL, THUMBNAIL_BYTES } from "../../picture/geometry.js";
import { planesOf } from "../../picture/planes.js";
import { Helper } from "./helper.js";
import type { Chapter } from "./watch.js";

/** For the thumbnails that wait: a chapter for each helper, and one that is being pushed. */
const MOST_BYTES = 160e6;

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

  /** Of up to `size` helpers. Undefined where fewer than two fit in memory, or threads are forbidden. */
  static start(learnt: Learnt, size: number): Team | undefined {
    const { times } = learnt.index;
    const chapters = chapterAt(times[times.length - 1]) + 1;
    const mostFrames = Math.max(...range(chapters).map((i) => firstFrameOf(i + 1, times) - firstFrameOf(i, times)));
    const helpers = Math.min(size, chapters, Math.floor(MOST_BYTES / (mostFrames * THUMBNAIL_BYTES)) - 1);
    try {
      return helpers > 1 ? new Team(learnt, chapters, helpers) : undefined;
    } catch {
      return undefined;
    }
  }

  private constructor(learnt: Learnt, chapters: number, helpers: number) {
    this.#chapters = chapters;
    this.#helpers = range(helpers).map(() => new Helper(learnt));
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
