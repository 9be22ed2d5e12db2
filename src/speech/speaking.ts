// Who speaks when, within one shot.
import type { Span, Verdict } from "../core/result.js";
import { clipped, lengthOf, mergeSpans } from "../core/spans.js";
import type { Reading } from "./readings.js";

/** Seconds. A longer pause ends a span. */
const LONGEST_PAUSE = 1;
/** Seconds. A shorter scrap of another voice is the edge of a neighbouring shot, or of a turn. */
const LEAST_NARRATION = 0.7;

/** When each face speaks: at the moments that it is the likeliest, with at least these odds. */
export function speakingSpans({ faces, moments }: Reading, leastOdds: number): Span[][] {
  const spoken = faces.map((): Span[] => []);
  for (const moment of moments) if (moment.by && moment.odds >= leastOdds) spoken[moment.by.face].push(moment);
  return spoken.map((spans) => mergeSpans(spans, LONGEST_PAUSE));
}

/** The shot's speech, split into what visible faces speak and the rest. */
export function spansWithin({ speech, shot }: Reading, speaking: Span[]): Verdict["spans"] {
  const onScreen = mergeSpans(speaking, LONGEST_PAUSE);
  const between = [...onScreen, { start: shot.end }].map(({ start }, i) => ({
    start: onScreen[i - 1]?.end ?? shot.start,
    end: start,
  }));
  const narrated = between
    .flatMap((gap) => mergeSpans(clipped(speech, gap), LONGEST_PAUSE))
    .filter((span) => onScreen.length === 0 || lengthOf(span) >= LEAST_NARRATION);
  return [
    ...onScreen.map((span) => ({ ...span, label: "speech" as const })),
    ...narrated.map((span) => ({ ...span, label: "narrated" as const })),
  ].sort((a, b) => a.start - b.start);
}
