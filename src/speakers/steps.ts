import { type AudioFeatures, COLUMNS, ENERGY, ROW_RATE } from "../audio/features.js";

/** Voices are judged in steps of four rows. Step s starts at s / STEP_RATE seconds. */
export const STEP_ROWS = 4;
export const STEP_RATE = ROW_RATE / STEP_ROWS;
export const STEP_VALUES = STEP_ROWS * COLUMNS;

/** How many steps on each side set a step's peak and floor. */
export const LEVEL_REACH = 25;
/** Energy counts down to this far below the peak, about 50 dB, so that digital silence is no outlier. */
export const LEVEL_DEPTH = 12;
/** The logarithm of 160 Hz, between men's and women's voices. */
export const MIDDLE_PITCH = 5.075;

/** A run of steps, with the levels that make their energy independent of gain. */
export interface Steps {
  count: number;
  rows: Float32Array;
  /** Each step's mean energy, and the most and least of those around it. */
  energies: Float32Array;
  peaks: Float32Array;
  floors: Float32Array;
}

export function readSteps(features: AudioFeatures, first: number, count: number): Steps {
  const total = count + 2 * LEVEL_REACH;
  const rows = features.read((first - LEVEL_REACH) * STEP_ROWS, total * STEP_ROWS);
  const energies = new Float32Array(total);
  for (let row = 0; row < total * STEP_ROWS; row++) {
    energies[Math.floor(row / STEP_ROWS)] += rows[row * COLUMNS + ENERGY] / STEP_ROWS;
  }
  const peaks = new Float32Array(count);
  const floors = new Float32Array(count);
  for (let step = 0; step < count; step++) {
    let peak = energies[step];
    let floor = peak;
    for (let near = step + 1; near <= step + 2 * LEVEL_REACH; near++) {
      if (energies[near] > peak) peak = energies[near];
      if (energies[near] < floor) floor = energies[near];
    }
    peaks[step] = peak;
    floors[step] = Math.max(floor, peak - LEVEL_DEPTH);
  }
  return {
    count,
    rows: rows.subarray(LEVEL_REACH * STEP_VALUES, (LEVEL_REACH + count) * STEP_VALUES),
    energies: energies.subarray(LEVEL_REACH, LEVEL_REACH + count),
    peaks,
    floors,
  };
}
