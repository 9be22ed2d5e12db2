import { range } from "../core/numbers.js";
import type { Wasm } from "../kernels/wasm.js";
import { probabilityOf } from "../learning/classifier.js";
import { rounded } from "../learning/fit-classifier.js";
import type { Example } from "../learning/svm-solver.js";
import { logOdds, type Weights } from "./logistic.js";

const NEWTON_STEPS = 20;
/** No step moves an example's log-odds by more, as a full Newton step overshoots where the model is sure and wrong. */
const MOST_MOVE = 6;

/** Logistic regression, with each weight drawn to the prior's by a spring of this stiffness. */
export function fitLogistic(wasm: Wasm, examples: Example[], prior: Weights, stiffness: number): Weights {
  const size = prior.length;
  const rows = examples.map(({ features }) => Array.from(features));
  let weights = prior;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const system = range(size).map((i) => [
      ...range(size).map((j) => (i === j ? stiffness : 0)),
      stiffness * (prior[i] - weights[i]),
    ]);
    for (const [n, { positive, weight = 1 }] of examples.entries()) {
      const p = probabilityOf(wasm, logOdds(weights, rows[n]));
      const curvature = p * (1 - p);
      const cues = [...rows[n], 1];
      for (let i = 0; i < size; i++) {
        for (let j = 0; j < size; j++) system[i][j] += weight * curvature * cues[i] * cues[j];
        system[i][size] += weight * (Number(positive) - p) * cues[i];
      }
    }
    const move = solve(system);
    const damping = MOST_MOVE / rows.reduce((most, row) => Math.max(most, Math.abs(logOdds(move, row))), MOST_MOVE);
    weights = weights.map((value, i) => value + damping * move[i]);
  }
  return weights.map(rounded);
}

/** Gauss-Jordan elimination of a positive definite system, whose last column is its right-hand side. */
function solve(system: number[][]): number[] {
  for (const [i, pivot] of system.entries()) {
    for (const row of system) {
      const factor = row === pivot ? 0 : row[i] / pivot[i];
      for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
    }
  }
  return system.map((row, i) => row[system.length] / row[i]);
}
