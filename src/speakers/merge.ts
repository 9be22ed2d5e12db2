import type { Span } from "../core/result.js";
import { logOdds, type Weights } from "../learning/logistic.js";
import { changeCues } from "./change-cues.js";
import { peaksOf } from "./peaks.js";
import type { Stretch } from "./phrases.js";
import type { Picture } from "./picture.js";
import { addPrints } from "./voice-print.js";

/** The pause between two stretches, which may be empty, as it was last judged. */
export interface Boundary extends Span {
  cues: number[];
  /** The log-odds of a change of speaker. */
  odds: number;
}

/** Each round joins only across boundaries that are the weakest for this many each way, so the surest go first. */
const REACH = 2;

/**
 * Joins neighbours until every boundary left has at least `leastOdds`. Each join gives longer, surer prints with which
 * to judge the boundaries beside it again.
 */
export function mergePhrases(
  weights: Weights,
  phrases: Stretch[],
  picture: Picture | null,
  leastOdds: number,
): { kept: Boundary[]; dropped: Boundary[] } {
  const dropped: Boundary[] = [];
  let stretches: (Stretch & { opening: Boundary | undefined })[] = phrases.map(({ start, end, print }) => ({
    start,
    end,
    print,
    opening: undefined,
  }));
  for (;;) {
    const kept = stretches.slice(1).map((after, i) => {
      if (after.opening) return after.opening;
      const cues = changeCues(stretches[i], after, picture);
      after.opening = { start: stretches[i].end, end: after.start, cues, odds: logOdds(weights, cues) };
      return after.opening;
    });
    const weaknesses = kept.map(({ odds }) => -odds);
    const weakest = new Set(peaksOf(weaknesses, REACH).filter((i) => kept[i].odds < leastOdds));
    if (weakest.size === 0) return { kept, dropped };
    for (const i of weakest) {
      const [before, after] = [stretches[i], stretches[i + 1]];
      dropped.push(kept[i]);
      stretches[i] = {
        start: before.start,
        end: after.end,
        print: addPrints(before.print, after.print),
        opening: undefined,
      };
      if (i + 2 < stretches.length) stretches[i + 2].opening = undefined;
    }
    stretches = stretches.filter((_, i) => !weakest.has(i - 1));
  }
}
