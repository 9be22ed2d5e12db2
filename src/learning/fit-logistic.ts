import { range, rounded } from "../core/numbers.js";
import type { Wasm } from "../kernels/wasm.js";
import { probabilityOf } from "./classifier.js";
import { solveInPlace } from "./linear-system.js";
import { logOdds, type Weights } from "./logistic.js";
import type { Example } from "./svm-solver.js";

const NEWTON_STEPS = 20;
/** No step moves an example's log-odds by more, as a full Newton step overshoots where the model is sure and wrong. */
const MOST_MOVE = 6;

/** Logistic regression, with each weight drawn to the prior's by a spring of this stiffness. */
export function fitLogistic(wasm: Wasm, examples: Example[], prior: Weights, stiffness: number): Weights {
  const size = prior.length;
  const rows = examples.map(({ features }) => Array.from(features));
  let weights = prior;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const system = range(size).map((i) => {
      const row = new Float64Array(size + 1);
      [row[i], row[size]] = [stiffness, stiffness * (prior[i] - weights[i])];
      return row;
    });
    for (const [n, { positive, weight = 1 }] of examples.entries()) {
      const p = probabilityOf(wasm, logOdds(weights, rows[n]));
      const curvature = p * (1 - p);
      const cues = [...rows[n], 1];
      for (let i = 0; i < size; i++) {
        for (let j = 0; j < size; j++) system[i][j] += weight * curvature * cues[i] * cues[j];
        system[i][size] += weight * (Number(positive) - p) * cues[i];
      }
    }
    solveInPlace(system);
    const move = system.map((row) => row[size]);
    const damping = MOST_MOVE / rows.reduce((most, row) => Math.max(most, Math.abs(logOdds(move, row))), MOST_MOVE);
    weights = weights.map((value, i) => value + damping * move[i]);
  }
  return weights.map(rounded);
}
