import { range } from "./numbers.js";
import type { Span } from "./result.js";

export const EVERYTHING: Span[] = [{ start: 0, end: Infinity }];

export function lengthOf(span: Span): number {
  return span.end - span.start;
}

export function middleOf(span: Span): number {
  return (span.start + span.end) / 2;
}

export function overlap(a: Span, b: Span): number {
  return Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
}

/** The index of the first item that passes, where all that fail come before all that pass. */
export function firstPassing<T>(items: ArrayLike<T>, passes: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The one of the ordered, disjoint spans that holds the time. */
export function spanAt<T extends Span>(spans: readonly T[], time: number): T | undefined {
  const span = spans[firstPassing(spans, ({ end }) => end > time)];
  return span?.start <= time ? span : undefined;
}

/** Those of the ordered, disjoint spans that reach into `within`. */
export function overlapping<T extends Span>(spans: readonly T[], within: Span): T[] {
  return spans.slice(
    firstPassing(spans, (span) => span.end > within.start),
    firstPassing(spans, (span) => span.start >= within.end),
  );
}

/** How many seconds of `within` the ordered, disjoint spans cover. */
export function coverage(spans: readonly Span[], within: Span): number {
  return overlapping(spans, within).reduce((total, span) => total + overlap(span, within), 0);
}

/** The union of the spans, in order, with gaps of up to `gap` closed. */
export function mergeSpans(spans: readonly Span[], gap = 0): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start - last.end <= gap) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** The parts of the ordered, disjoint spans that lie in `within`. */
export function clipped(spans: readonly Span[], within: Span): Span[] {
  return overlapping(spans, within).map(({ start, end }) => ({
    start: Math.max(start, within.start),
    end: Math.min(end, within.end),
  }));
}

/** The span in equal parts of at most `longest` seconds. */
export function divided(span: Span, longest: number): Span[] {
  const parts = Math.ceil(lengthOf(span) / longest);
  const edge = (i: number): number => (i === parts ? span.end : span.start + (i * lengthOf(span)) / parts);
  return range(parts).map((i) => ({ start: edge(i), end: edge(i + 1) }));
}
