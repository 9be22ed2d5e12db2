import { type AudioFeatures, COLUMNS, ENERGY, ROW_RATE, VOICING } from "../audio/features.js";
import { quantile } from "../core/numbers.js";
import type { Span } from "../core/result.js";
import type { Wasm } from "../kernels/wasm.js";
import { innerDescent, LIP_COLUMNS, LIP_RATE } from "../lips/columns.js";
import type { ShotFace } from "./shot-faces.js";

/** Rows on the lips' clock. */
export interface Rows {
  first: number;
  count: number;
}

/** Sound is read in steps of half a lip row, so that offsets are found to 20 ms. */
export const STEPS_PER_ROW = 2;
export const STEP_RATE = STEPS_PER_ROW * LIP_RATE;
/** Steps by which the sound may lead or trail the lips. */
export const MOST_LAG = 20;

/** How one kind of input is prepared. Reaches are in its own rows, to each side. */
export interface InputShape {
  columns: number;
  /** What a network sees at once. */
  reach: number;
  /** What changes more slowly than this is the face, the light or the room, not speech. */
  driftReach: number;
  /** Each column is scaled to unit power over this much, so that no one face or moment dominates. */
  powerReach: number;
  leastPower: number;
}

export const LIP_INPUT: InputShape = {
  columns: LIP_COLUMNS,
  reach: 2,
  driftReach: 4,
  powerReach: 10,
  leastPower: 1e-6,
};
/** Energy, 14 MFCCs and voicing. */
export const SOUND_INPUT: InputShape = { columns: 16, reach: 4, driftReach: 10, powerReach: 50, leastPower: 1e-3 };

const MOST_DEVIATIONS = 3.5;
/** In the logarithm of power. Anything quieter than the loud parts by more is all one silence. */
const ENERGY_RANGE = 9;
const AUDIO_ROWS_PER_STEP = ROW_RATE / STEP_RATE;

export function inputWidth({ columns, reach }: InputShape): number {
  return columns * (2 * reach + 1);
}

export function rowsOf({ start, end }: Span): Rows {
  const first = Math.ceil(start * LIP_RATE - 1e-3);
  return { first, count: Math.max(1, Math.ceil(end * LIP_RATE - 1e-3) - first) };
}

/** SOUND_INPUT's columns for each step, each averaged over 40 ms. Column n is energy for 0, and then MFCC n. */
export function readSound(audio: AudioFeatures, firstStep: number, count: number): Float32Array {
  const rows = audio.read(firstStep * AUDIO_ROWS_PER_STEP - 2, count * AUDIO_ROWS_PER_STEP + 4);
  const energies = new Float32Array(count).map((_, step) => rows[step * AUDIO_ROWS_PER_STEP * COLUMNS + ENERGY]);
  const silence = quantile(energies, 0.95) - ENERGY_RANGE;
  for (let at = ENERGY; at < rows.length; at += COLUMNS) rows[at] = Math.max(rows[at], silence);
  const { columns } = SOUND_INPUT;
  const steps = new Float32Array(count * columns);
  for (let step = 0; step < count; step++) {
    for (let column = 0; column < columns; column++) {
      const at = (step * AUDIO_ROWS_PER_STEP + 2) * COLUMNS + (column < columns - 1 ? column : VOICING);
      const outer = rows[at - 2 * COLUMNS] + rows[at + 2 * COLUMNS];
      steps[step * columns + column] = (rows[at - COLUMNS] + rows[at] + rows[at + COLUMNS] + outer / 2) / 4;
    }
  }
  return steps;
}

/** The rows without their drift and at unit power, with `reach` rows of zeros added at each end. */
function normalised(wasm: Wasm, rows: Float32Array, shape: InputShape): Float32Array {
  const { columns, reach, driftReach, powerReach, leastPower } = shape;
  const { movingMean, subtract, equalise } = wasm.kernels;
  const padded = new Float32Array(rows.length + 2 * reach * columns);
  wasm.scoped(() => {
    const [values, means] = [wasm.store(rows), wasm.allocate(rows.byteLength)];
    movingMean(values, rows.length / columns, columns, driftReach, false, means);
    subtract(values, means, rows.length);
    movingMean(values, rows.length / columns, columns, powerReach, true, means);
    equalise(values, means, rows.length, leastPower, MOST_DEVIATIONS);
    padded.set(wasm.f32(values, rows.length), reach * columns);
  });
  return padded;
}

/** Writes a network's input for `count` of the normalised rows, `every` rows apart from `first`. */
export function writeInputs(
  padded: Float32Array,
  shape: InputShape,
  { first, count }: Rows,
  every: number,
  out: Float32Array,
): void {
  const width = inputWidth(shape);
  for (let i = 0; i < count; i++) {
    const from = (first + i * every) * shape.columns;
    out.set(padded.subarray(from, from + width), i * width);
  }
}

/** How far the lips have parted at each row, in patch pixels from where they began. */
export function lipOpenings(lips: Float32Array): Float32Array {
  return new Float32Array(lips.length / LIP_COLUMNS).map((_, row) => {
    const descent = (cellRow: number): number => lips[row * LIP_COLUMNS + innerDescent(cellRow)];
    return (descent(2) + descent(3) - descent(0) - descent(1)) / 2;
  });
}

/** A stretch of one face, and the sound that went with it, as the default first stage needs them. */
export interface SyncInputs {
  lips: Float32Array;
  openings: Float32Array;
  size: number;
  /** At every lag: its first step leads the lips' first row by MOST_LAG. */
  sound: Float32Array;
  /** For each row of the lips. */
  energies: Float32Array;
}

export function syncInputsOf(
  wasm: Wasm,
  { track, size }: ShotFace,
  audio: AudioFeatures,
  { first, count }: Rows,
): SyncInputs {
  const rows = track.read(first, count);
  const steps = readSound(audio, first * STEPS_PER_ROW - MOST_LAG, count * STEPS_PER_ROW + 2 * MOST_LAG);
  return {
    lips: normalised(wasm, rows, LIP_INPUT),
    openings: lipOpenings(rows),
    size,
    sound: normalised(wasm, steps, SOUND_INPUT),
    energies: new Float32Array(count).map((_, row) => steps[(MOST_LAG + row * STEPS_PER_ROW) * SOUND_INPUT.columns]),
  };
}
