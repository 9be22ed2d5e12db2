import { Scratch } from "../core/scratch.js";

/** Row r is centred on r / ROW_RATE seconds of the media clock. */
export const ROW_RATE = 100;

/** Column 0: the natural logarithm of the power. Gain adds a constant to it, and to nothing else. */
export const ENERGY = 0;
/** Columns 1 to MFCC_COUNT: those mel-frequency cepstral coefficients. */
export const MFCC_COUNT = 21;
/** The natural logarithm of the pitch in hertz. It means little where VOICING is low. */
export const PITCH = 22;
/** How periodic the sound is, from 0 to 1. */
export const VOICING = 23;
export const COLUMNS = 24;

/** The energy of digital silence, 174 dB below full scale. Its other columns are zero. */
export const SILENT_ENERGY = -30;

const CHUNK_ROWS = 1024;
/** Values are stored in 16 bits, which at this step reach ±64. */
const STEPS_PER_UNIT = 512;

/** What is kept of the sound: 35 MB for two hours, and nothing for its gaps. */
export class AudioFeatures {
  readonly #chunks = new Map<number, Int16Array>();
  readonly #read = new Scratch();
  #firstRow = 0;
  #endRow = 0;

  /** Seconds: where the rows so far begin. */
  get start(): number {
    return this.#firstRow / ROW_RATE;
  }

  /** Seconds: where the rows so far end. Rows before it never change. */
  get end(): number {
    return this.#endRow / ROW_RATE;
  }

  /** COLUMNS values a row, valid until the next read. Rows outside the sound read as silence. */
  read(firstRow: number, rowCount: number): Float32Array {
    const rows = this.#read.floats(rowCount * COLUMNS).fill(0);
    forEachPiece(firstRow, rowCount, (index, inChunk, inRows, count) => {
      const chunk = this.#chunks.get(index);
      if (chunk) for (let i = 0; i < count; i++) rows[inRows + i] = chunk[inChunk + i] / STEPS_PER_UNIT;
    });
    for (let at = ENERGY; at < rows.length; at += COLUMNS) rows[at] += SILENT_ENERGY;
    return rows;
  }

  /** Adds rows at or after the end. */
  append(firstRow: number, rows: Float32Array): void {
    if (rows.length === 0) return;
    if (this.#chunks.size === 0) this.#firstRow = firstRow;
    this.#endRow = firstRow + rows.length / COLUMNS;
    forEachPiece(firstRow, rows.length / COLUMNS, (index, inChunk, inRows, count) => {
      const chunk = this.#chunks.get(index) ?? new Int16Array(CHUNK_ROWS * COLUMNS);
      this.#chunks.set(index, chunk);
      // Energy is stored above silence, so that a row of zeros is silent.
      for (let row = 0; row < count; row += COLUMNS) {
        chunk[inChunk + row] = Math.floor((rows[inRows + row] - SILENT_ENERGY) * STEPS_PER_UNIT + 0.5);
        for (let i = row + 1; i < row + COLUMNS; i++) {
          chunk[inChunk + i] = Math.floor(rows[inRows + i] * STEPS_PER_UNIT + 0.5);
        }
      }
    });
  }
}

/** Splits a run of rows where chunks meet. Places and counts are in values. */
function forEachPiece(
  firstRow: number,
  rowCount: number,
  visit: (chunk: number, inChunk: number, inRows: number, count: number) => void,
): void {
  for (let done = 0; done < rowCount; ) {
    const chunk = Math.floor((firstRow + done) / CHUNK_ROWS);
    const row = firstRow + done - chunk * CHUNK_ROWS;
    const count = Math.min(rowCount - done, CHUNK_ROWS - row);
    visit(chunk, row * COLUMNS, done * COLUMNS, count * COLUMNS);
    done += count;
  }
}
