import { clamp } from "../core/numbers.js";
import type { Box, Span } from "../core/result.js";
import { LIP_COLUMNS, LIP_RATE } from "./columns.js";

const CHUNK_ROWS = 64;
/** Changes are stored in 16 bits, which at this step reach ±8. */
const STEPS_PER_UNIT = 4096;
/** Seconds between the glimpses that are kept. */
const GLIMPSE_STEP = 0.25;
/** Seconds. A face that is unseen for longer was away, not just between frames. */
const LONGEST_BLINK = 0.5;

export interface Glimpse {
  time: number;
  box: Box;
  /** Its height as a share of the picture's shorter side, so that a portrait frame does not shrink it. */
  size: number;
  /** Seconds since the frame before. */
  interval: number;
  /** False for a face in profile or shadow. */
  clear: boolean;
}

/** What is kept of one face: where it was, and how its mouth moved. About 3 KB a second. */
export class FaceTrack {
  /** When it was in view, in order. */
  readonly seen: Span[] = [];
  readonly glimpses: Glimpse[] = [];
  /** Rows hold changes, not values, so that a gap or a jump of the patch reads as no movement. */
  readonly #chunks = new Map<number, Int16Array>();

  /** Adds a frame that shows the face. One that does not follow on from the last may be a new shot's, and is always kept. */
  see(glimpse: Glimpse, followsOn: boolean): void {
    const { time } = glimpse;
    if (time - this.seenUntil > LONGEST_BLINK) this.seen.push({ start: time, end: time });
    this.stayUntil(time);
    if (!followsOn || time - (this.glimpses.at(-1)?.time ?? -Infinity) >= GLIMPSE_STEP) this.glimpses.push(glimpse);
  }

  get seenUntil(): number {
    return this.seen.at(-1)?.end ?? -Infinity;
  }

  /** The last frame that showed the face was on screen until then. */
  stayUntil(time: number): void {
    this.seen[this.seen.length - 1].end = time;
  }

  /** Adds how the mouth changed over the `interval` seconds before `time`. */
  move(time: number, interval: number, change: Float32Array): void {
    const from = (time - interval) * LIP_RATE;
    const to = time * LIP_RATE;
    for (let row = Math.floor(from + 1e-3) + 1; row < to + 1 - 1e-3; row++) {
      const share = (STEPS_PER_UNIT * (Math.min(row, to) - Math.max(row - 1, from))) / (to - from);
      const index = Math.floor(row / CHUNK_ROWS);
      const chunk = this.#chunks.get(index) ?? new Int16Array(CHUNK_ROWS * LIP_COLUMNS);
      this.#chunks.set(index, chunk);
      for (let column = 0, at = (row - index * CHUNK_ROWS) * LIP_COLUMNS; column < LIP_COLUMNS; column++, at++) {
        chunk[at] = clamp(chunk[at] + Math.floor(share * change[column] + 0.5), -32768, 32767);
      }
    }
  }

  /** The mouth's features at row ÷ LIP_RATE seconds, as changes since the first of these rows. */
  read(firstRow: number, rowCount: number): Float32Array {
    const rows = new Float32Array(rowCount * LIP_COLUMNS);
    for (let i = 1; i < rowCount; i++) {
      const index = Math.floor((firstRow + i) / CHUNK_ROWS);
      const chunk = this.#chunks.get(index);
      const from = (firstRow + i - index * CHUNK_ROWS) * LIP_COLUMNS;
      for (let column = 0, at = i * LIP_COLUMNS; column < LIP_COLUMNS; column++, at++) {
        rows[at] = rows[at - LIP_COLUMNS] + (chunk ? chunk[from + column] / STEPS_PER_UNIT : 0);
      }
    }
    return rows;
  }
}
