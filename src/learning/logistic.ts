/** One weight for each cue, then the bias. */
export type Weights = number[];

export function logOdds(weights: Weights, cues: number[]): number {
  let total = weights[cues.length];
  for (let i = 0; i < cues.length; i++) total += weights[i] * cues[i];
  return total;
}
