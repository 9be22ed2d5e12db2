import type { Span } from "../core/result.js";
import { lengthOf, middleOf } from "../core/spans.js";
import type { Labels } from "./labels.js";
import { record, type Tally } from "./tally.js";

/** Something that happened, which a detection finds by lying within `slack` seconds of its span. */
export interface TrueEvent extends Span {
  slack: number;
  optional: boolean;
}

const CUT_SLACK = 0.085;
const GRADUAL_SLACK = 0.25;
const CHANGE_SLACK = 0.5;
/** A detection may not win by being much longer than the event. */
const MOST_EXTRA_SECONDS = 1;
const LEAST_TURN_SECONDS = 1;

export function distanceTo(span: Span, time: number): number {
  return Math.max(0, span.start - time, time - span.end);
}

export function transitionEvents(transitions: NonNullable<Labels["transitions"]>): (TrueEvent & { kind: string })[] {
  return transitions.map((t) => ({
    ...t,
    slack: t.kind === "cut" ? CUT_SLACK : GRADUAL_SLACK,
    optional: t.optional ?? false,
  }));
}

/** A change is the gap between two voices. Beside a very short turn, or in overlapping speech, it is optional. */
export function speakerChangeEvents(turns: NonNullable<Labels["turns"]>): TrueEvent[] {
  const events: TrueEvent[] = [];
  const floor: typeof turns = [];
  for (const turn of turns.toSorted((a, b) => a.start - b.start)) {
    const holder = floor.at(-1);
    if (holder?.speaker === turn.speaker) holder.end = Math.max(holder.end, turn.end);
    else if (!holder || turn.end > holder.end) floor.push({ ...turn });
    else events.push({ start: turn.start, end: turn.end, slack: CHANGE_SLACK, optional: true });
  }
  for (let i = 1; i < floor.length; i++) {
    const [before, after] = [floor[i - 1], floor[i]];
    const [start, end] = [before.end, after.start].sort((a, b) => a - b);
    const brief = Math.min(lengthOf(before), lengthOf(after)) < LEAST_TURN_SECONDS;
    events.push({ start, end, slack: CHANGE_SLACK, optional: brief || before.end - after.start > CHANGE_SLACK });
  }
  return events;
}

/**
 * Pairs events with detections one to one, closest first, and counts the outcome into `tally`.
 * Returns each event that counts, with how far off its detection was, or null where it was missed.
 */
export function countEvents<T extends TrueEvent>(
  tally: Tally,
  events: T[],
  detections: Span[],
  ignore: Span[],
): Map<T, number | null> {
  const isIgnored = (time: number, slack: number): boolean => ignore.some((span) => distanceTo(span, time) <= slack);
  const counts = (e: T): boolean => !(e.optional || isIgnored(e.start, e.slack) || isIgnored(e.end, e.slack));
  const errors = new Map<T, number | null>(events.filter(counts).map((event) => [event, null]));
  const candidates: { event: T; detection: Span; error: number }[] = [];
  for (const event of errors.keys()) {
    for (const detection of detections) {
      const error = distanceTo(event, middleOf(detection));
      const fits = error <= event.slack && lengthOf(detection) <= lengthOf(event) + MOST_EXTRA_SECONDS;
      if (fits) candidates.push({ event, detection, error });
    }
  }
  const spare = new Set(detections);
  for (const { event, detection, error } of candidates.sort((a, b) => a.error - b.error)) {
    if (errors.get(event) === null && spare.delete(detection)) errors.set(event, error);
  }
  for (const error of errors.values()) record(tally, true, error !== null);
  const excuses = events.filter((event) => !errors.has(event));
  for (const time of Array.from(spare, middleOf)) {
    const excused = isIgnored(time, GRADUAL_SLACK) || excuses.some((e) => distanceTo(e, time) <= e.slack);
    record(tally, false, !excused);
  }
  return errors;
}
