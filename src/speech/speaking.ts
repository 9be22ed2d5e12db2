// Who speaks when, within one shot.
import type { Span, Verdict } from "../core/result.js";
import { clipped, lengthOf, mergeSpans, overlap, overlapping } from "../core/spans.js";
import type { Section } from "./lip-stage.js";
import type { Reading } from "./readings.js";

/** Seconds. A longer pause ends a span. */
const LONGEST_PAUSE = 1;
/** Seconds. A shorter scrap of another voice is the edge of a neighbouring shot, or of a turn. */
const LEAST_NARRATION = 0.7;

/** When each face speaks: where there is speech, its odds reach `leastOdds`, and no other face's are better. */
export function speakingSpans({ faces, speech, shot }: Reading, leastOdds: number): Span[][] {
  return faces.map((face) => {
    const isBeaten = (section: Section): boolean =>
      faces.some((rival) =>
        overlapping(rival.sections, section).some(
          (other) => other.odds > section.odds && overlap(other, section) > 0.8 * lengthOf(section),
        ),
      );
    const own = face.sections.filter((section) => section.odds >= leastOdds && !isBeaten(section));
    return mergeSpans(
      own.flatMap((section) => clipped(clipped(speech, shot), section)),
      LONGEST_PAUSE,
    );
  });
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
