import type { Rows } from "./sync-inputs.js";

/**
 * Splits a series of log-odds into alternating runs of yes and no, so that the odds within the yes runs, less `cost`
 * for each change, are greatest (Viterbi).
 */
export function bestRuns(odds: ArrayLike<number>, cost: number): (Rows & { yes: boolean })[] {
  // How much better the best path that ends in yes is than the best that ends in no.
  const leads = new Float64Array(odds.length);
  for (let i = 0, lead = 0; i < odds.length; i++) {
    lead = Math.min(cost, Math.max(-cost, lead)) + odds[i];
    leads[i] = lead;
  }
  const runs: (Rows & { yes: boolean })[] = [];
  let yes = leads[odds.length - 1] > 0;
  let end = odds.length;
  for (let i = odds.length - 1; i >= 0; i--) {
    if (i > 0 && (yes ? leads[i - 1] >= -cost : leads[i - 1] <= cost)) continue;
    runs.push({ first: i, count: end - i, yes });
    [yes, end] = [!yes, i];
  }
  return runs.reverse();
}
