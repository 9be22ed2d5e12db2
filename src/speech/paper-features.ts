import type { AudioFeatures } from "../audio/features.js";
import { range } from "../core/numbers.js";
import type { Wasm } from "../kernels/wasm.js";
import { correlate } from "../learning/correlation.js";
import { packRows } from "../learning/svm.js";
import { AREA, ASPECT, LIP_COLUMNS } from "../lips/columns.js";
import { type Rows, readSound, SOUND_INPUT, STEPS_PER_ROW } from "./sync-inputs.js";

const MFCCS = 12;
export const LIP_SERIES = 4;
export const SOUND_SERIES = 2 * (1 + MFCCS);
export const PAPER_FEATURES = LIP_SERIES * SOUND_SERIES;

/** Each of the columns over time, followed by its derivative. */
function withDerivatives(values: Float32Array, stride: number, columns: number[]): Float32Array[] {
  return columns.flatMap((column) => {
    const series = new Float32Array(values.length / stride).map((_, row) => values[row * stride + column]);
    return [series, series.map((value, row) => (row > 0 ? value - series[row - 1] : 0))];
  });
}

/** The paper's visual features: the lips' aspect and area. */
export function paperLips(lips: Float32Array): Float32Array[] {
  return withDerivatives(lips, LIP_COLUMNS, [ASPECT, AREA]);
}

/** The paper's audio features: energy and 12 MFCCs, of the sound from each frame to the next. */
export function paperSound(audio: AudioFeatures, { first, count }: Rows): Float32Array[] {
  const steps = readSound(audio, first * STEPS_PER_ROW + 1, count * STEPS_PER_ROW);
  return withDerivatives(steps, STEPS_PER_ROW * SOUND_INPUT.columns, range(1 + MFCCS));
}

/** The correlation of each lip series with each sound series, over some of their rows. */
export function paperCorrelations(
  wasm: Wasm,
  lips: Float32Array[],
  sound: Float32Array[],
  { first, count }: Rows,
): Float32Array {
  return wasm.scoped(() => {
    const [seen, heard] = [lips, sound].map((series) => ({
      pointer: wasm.store(packRows(series.map((values) => values.subarray(first, first + count)))),
      count: series.length,
      stride: count,
    }));
    return correlate(wasm, seen, heard, count);
  });
}
