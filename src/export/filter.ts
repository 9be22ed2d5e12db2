import type { ScanResult, ShotLabel, Span } from "../core/result.js";
import { lengthOf, mergeSpans, overlapping } from "../core/spans.js";

export interface ShotFilter {
  labels?: readonly ShotLabel[];
  /** Seconds. */
  minLength?: number;
  minConfidence?: number;
}

/** Times are rounded, so the difference of two can fall this far short of a true length. */
const ROUNDING = 1e-6;

/** Keeps the shots that pass, and the transitions, speaker changes and parts of turns that lie in them. */
export function filterResult(result: ScanResult, { labels, minLength, minConfidence }: ShotFilter): ScanResult {
  if (!labels && !minLength && !minConfidence) return result;
  const passes = (item: Span & { label?: ShotLabel | null; confidence?: number | null }) =>
    (!labels || labels.some((label) => label === item.label)) &&
    lengthOf(item) + ROUNDING >= (minLength ?? 0) &&
    (item.confidence ?? 0) >= (minConfidence ?? 0);
  const shots = result.shots.filter(passes);
  const kept = mergeSpans(result.shots.length > 0 ? shots : result.turns.filter(passes));
  const touchesKept = (start: number, end: number) =>
    overlapping(kept, { start: start - ROUNDING, end: end + ROUNDING }).length > 0;
  return {
    ...result,
    transitions: result.transitions.filter(({ start, end }) => touchesKept(start, end)),
    shots,
    speakerChanges: result.speakerChanges.filter(({ time }) => touchesKept(time, time)),
    turns: result.turns.flatMap((turn) =>
      overlapping(kept, turn).map(({ start, end }) => ({
        ...turn,
        start: Math.max(start, turn.start),
        end: Math.min(end, turn.end),
      })),
    ),
  };
}
