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
  /** False for a face in profile or shadow. */
  clear: boolean;
}

/** What is kept of one face: where it was, and how its mouth moved. About 3 KB a second. */
export class FaceTrack {
  readonly id: number;
  /** When it was in view, in order. */
  readonly seen: Span[] = [];
  readonly glimpses: Glimpse[] = [];
  /** Rows hold changes, not values, so that a gap or a jump of the patch reads as no movement. */
  readonly #chunks = new Map<number, Int16Array>();

  constructor(id: number) {
    this.id = id;
  }

  /** Adds a frame, with how the mouth changed over the `interval` seconds before it, where that is known. */
  add({ time, box, clear }: Glimpse, interval: number, change: Float32Array | null): void {
    const last = this.seen.at(-1);
    if (last && (change || time - last.end <= LONGEST_BLINK)) last.end = time + interval;
    else this.seen.push({ start: time, end: time + interval });
    if (!change || time - (this.glimpses.at(-1)?.time ?? -Infinity) >= GLIMPSE_STEP)
      this.glimpses.push({ time, box, clear });
    if (!change) return;
    const [from, to] = [(time - interval) * LIP_RATE, time * LIP_RATE];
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
