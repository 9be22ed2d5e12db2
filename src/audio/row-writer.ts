import type { Wasm } from "../kernels/wasm.js";
import {
  type AudioFeatures,
  COLUMNS,
  ENERGY,
  MFCC_COUNT,
  PITCH,
  ROW_RATE,
  SILENT_ENERGY,
  VOICING,
} from "./features.js";
import { Mfcc } from "./mfcc.js";
import { lowPass } from "./resampler.js";

export const ANALYSIS_RATE = 16000;

const HOP = ANALYSIS_RATE / ROW_RATE;
const FRAME_SIZE = 512;
const BATCH_ROWS = 32;

// Pitch is found at a quarter of the rate, in the band of the first few harmonics.
const PITCH_STEP = 4;
const PITCH_TAPS = 48;
const PITCH_WINDOW = 96;
/** Samples that a row reads on each side of its centre: what the pitch kernel spans, and its filter. */
const REACH = ((PITCH_WINDOW + 72) * PITCH_STEP + PITCH_TAPS) / 2;

/** Turns mono sound at the analysis rate, placed on the media clock, into rows of features. */
export class RowWriter {
  readonly #wasm: Wasm;
  readonly #features: AudioFeatures;
  readonly #mfcc: Mfcc;
  readonly #pitchFilter: Float32Array;
  /** The samples of the next batch of rows, which starts at `#row`. Past `#filled` it holds zeros. */
  readonly #batch = new Float32Array((BATCH_ROWS - 1) * HOP + 2 * REACH);
  #row = 0;
  #filled = REACH;

  constructor(wasm: Wasm, features: AudioFeatures) {
    this.#wasm = wasm;
    this.#features = features;
    this.#mfcc = new Mfcc(wasm, {
      sampleRate: ANALYSIS_RATE,
      frameSize: FRAME_SIZE,
      hop: HOP,
      bands: 40,
      coefficients: MFCC_COUNT + 1,
      lowFrequency: 64,
      highFrequency: 7000,
      floor: wasm.kernels.exp(SILENT_ENERGY),
      relativeFloor: 1e-6,
    });
    const [wide, rumble] = [1100, 40].map((hertz) => lowPass(wasm, PITCH_TAPS, 23.5, hertz / ANALYSIS_RATE));
    this.#pitchFilter = wide.map((weight, tap) => weight - rumble[tap]);
  }

  /** Writes samples from `position` on. A gap before them is silence, and what was written already stays. */
  write(position: number, samples: Float32Array): void {
    if (samples.length === 0 || position + samples.length <= this.#end) return;
    if (position - this.#end > this.#batch.length) this.#jumpTo(position);
    while (this.#end < position + samples.length) {
      const room = this.#batch.length - this.#filled;
      const from = this.#end - position;
      if (from >= 0) this.#batch.set(samples.subarray(from, from + room), this.#filled);
      this.#filled += Math.min(room, from < 0 ? -from : samples.length - from);
      if (this.#filled === this.#batch.length) this.#emit(BATCH_ROWS);
    }
  }

  /** Writes every row whose centre lies in the sound so far. */
  flush(): void {
    while (this.#filled > REACH) this.#emit(Math.min(BATCH_ROWS, Math.ceil((this.#filled - REACH) / HOP)));
  }

  get #end(): number {
    return this.#row * HOP - REACH + this.#filled;
  }

  /** Crosses a long gap at no cost. */
  #jumpTo(position: number): void {
    this.flush();
    this.#row = Math.floor(position / HOP);
    this.#filled = REACH;
    this.#batch.fill(0);
  }

  #emit(count: number): void {
    const frames = this.#batch.subarray(REACH - FRAME_SIZE / 2, REACH + (count - 1) * HOP + FRAME_SIZE / 2);
    const { cepstra, energies } = this.#mfcc.compute(frames);
    const pitch = this.#estimatePitch(count);
    const rows = new Float32Array(count * COLUMNS);
    for (let row = 0; row < count; row++) {
      const at = row * COLUMNS;
      const voicing = pitch[2 * row + 1];
      rows[at + ENERGY] = energies[row];
      for (let k = 1; k <= MFCC_COUNT; k++) rows[at + k] = cepstra[row * (MFCC_COUNT + 1) + k];
      rows[at + PITCH] = voicing > 0 ? this.#wasm.kernels.log(ANALYSIS_RATE / PITCH_STEP / pitch[2 * row]) : 0;
      rows[at + VOICING] = voicing;
    }
    this.#features.append(this.#row, rows);
    this.#batch.copyWithin(0, count * HOP).fill(0, -count * HOP);
    this.#row += count;
    this.#filled -= count * HOP;
  }

  /** A period and a strength for each row. */
  #estimatePitch(count: number): Float32Array {
    const wasm = this.#wasm;
    const length = (this.#batch.length - PITCH_TAPS) / PITCH_STEP;
    return wasm.scoped(() => {
      const input = wasm.store(this.#batch);
      const filter = wasm.store(this.#pitchFilter);
      const low = wasm.allocate(length * 4);
      const scratch = wasm.allocate((PITCH_WINDOW + 140) * 4);
      const out = wasm.allocate(count * 8);
      wasm.kernels.resample(input, filter, 1, PITCH_TAPS, 0, PITCH_STEP, 1, length, low);
      wasm.kernels.estimatePitch(low, count, HOP / PITCH_STEP, PITCH_WINDOW, scratch, out);
      return wasm.f32(out, count * 2).slice();
    });
  }
}
