import { checkLimit } from "../../core/limits.js";
import type { ByteQueue } from "./byte-queue.js";

/** When each of the video's frames is shown, read from its packets. */
export interface FrameIndex {
  /** In order. */
  times: Float64Array;
  /** In order. The first may lie before time zero, and not be shown. */
  keyTimes: number[];
  /** No frame leans on one from before the last key frame, so groups can be skipped without upsetting the decoder. */
  closedGroups: boolean;
  /** Seconds: how much the delay from decoding a frame to showing it varies. Zero where they are stored in order. */
  reordering: number;
  /** Frames that are stored out of order lean on one another too, so that about every other frame is leaned on. */
  layered: boolean;
}

const [KEY, DISCARD] = [1, 4];
const NEWLINE = 10;

/** Builds the index from ffmpeg's `framecrc` listing. */
export class FrameIndexReader {
  readonly #decoder = new TextDecoder();
  readonly #times: number[] = [];
  readonly #keyTimes: number[] = [];
  #timeBase = [0, 1];
  #closedGroups = true;
  #leastDelay = Infinity;
  #mostDelay = -Infinity;

  consume(listing: ByteQueue): undefined {
    const whole = listing.take(listing.peek().lastIndexOf(NEWLINE) + 1);
    for (const line of this.#decoder.decode(whole).split("\n")) this.#readLine(line);
    checkLimit("frames", this.#times.length);
  }

  /** Null where the packets do not stand for one frame each. */
  finish(): FrameIndex | null {
    const times = Float64Array.from(this.#times).sort();
    const distinct = times.every((time, i) => i === 0 || time > times[i - 1]);
    const keysInOrder = this.#keyTimes.every((time, i, all) => i === 0 || time > all[i - 1]);
    if (times.length === 0 || !distinct || !keysInOrder) return null;
    const layered = this.#times.some((time, i, all) => time < all[i - 1] && all[i - 1] < all[i - 2]);
    const reordering = this.#seconds(this.#mostDelay - this.#leastDelay);
    return { times, keyTimes: this.#keyTimes, closedGroups: this.#closedGroups, reordering, layered };
  }

  #readLine(line: string): void {
    if (line.startsWith("#tb 0: ")) this.#timeBase = line.slice("#tb 0: ".length).split("/").map(Number);
    const [, dts, pts, flags = "1"] = /^0, *(-?\d+), *(-?\d+),[^F]*(?:F=0x(\w+))?/.exec(line) ?? [];
    if (!pts) return;
    const time = this.#seconds(Number(pts));
    this.#leastDelay = Math.min(this.#leastDelay, Number(pts) - Number(dts));
    this.#mostDelay = Math.max(this.#mostDelay, Number(pts) - Number(dts));
    const bits = Number.parseInt(flags, 16);
    if (bits & KEY) this.#keyTimes.push(time);
    else if (time < this.#keyTimes[this.#keyTimes.length - 1]) this.#closedGroups = false;
    if (!(bits & DISCARD) && time >= Math.max(0, this.#keyTimes[0])) this.#times.push(time);
  }

  #seconds(ticks: number): number {
    // Dividing last keeps half a microsecond exact, so that it is rounded as ffmpeg rounds it.
    return Math.round((ticks * this.#timeBase[0] * 1e6) / this.#timeBase[1]) / 1e6;
  }
}
