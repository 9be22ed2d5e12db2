export interface Tally {
  hits: number;
  misses: number;
  falseAlarms: number;
}

export function emptyTally(): Tally {
  return { hits: 0, misses: 0, falseAlarms: 0 };
}

export function record(tally: Tally, truth: boolean, claimed: boolean): void {
  if (truth) tally[claimed ? "hits" : "misses"]++;
  else if (claimed) tally.falseAlarms++;
}

/** Each is NaN where there was nothing to count. */
export function rates({ hits, misses, falseAlarms }: Tally): { precision: number; recall: number; f1: number } {
  return {
    precision: hits / (hits + falseAlarms),
    recall: hits / (hits + misses),
    f1: hits / (hits + (misses + falseAlarms) / 2),
  };
}
