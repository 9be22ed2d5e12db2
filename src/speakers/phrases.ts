import type { Span } from "../core/result.js";
import { STEP_RATE } from "./steps.js";
import type { VoiceTimeline } from "./timeline.js";
import type { VoicePrint } from "./voice-print.js";

/** Speech that is taken to be one voice. */
export interface Stretch extends Span {
  print: VoicePrint;
}

/** Speech is cut at each step that is the quietest for this many steps each way. */
const LULL_REACH = 9;
/** A lull is judged over this many steps each way, so that a pause beats the stop before a consonant. */
const LULL_WIDTH = 2;

/** Cuts speech at its pauses and lulls, about once a second. A speaker can change only there. */
export function findPhrases(timeline: VoiceTimeline, within: Span): Stretch[] {
  return timeline
    .speech(within)
    .flatMap((span) => cutAtLulls(timeline, span))
    .map((span) => ({ ...span, print: timeline.print(span) }));
}

function cutAtLulls(timeline: VoiceTimeline, span: Span): Span[] {
  const [first, last] = timeline.stepsOf(span);
  const silent = (step: number): boolean => timeline.speechOdds(first + step) <= 0;
  const quiet = new Float32Array(last - first);
  for (let step = 0; step < quiet.length; step++) {
    const here = timeline.depth(first + step) + (silent(step) ? 4 : 0);
    for (let offset = -LULL_WIDTH; offset <= LULL_WIDTH; offset++) {
      if (step + offset >= 0 && step + offset < quiet.length)
        quiet[step + offset] += here * (2 * LULL_WIDTH - Math.abs(offset));
    }
  }
  const phrases: Span[] = [];
  let start = span.start;
  for (const lull of peaksOf(quiet, LULL_REACH)) {
    if (lull < LULL_REACH || lull >= quiet.length - LULL_REACH) continue;
    let [from, to] = [lull, lull];
    while (silent(from - 1)) from--;
    while (silent(to)) to++;
    phrases.push({ start, end: (first + from) / STEP_RATE });
    start = (first + to) / STEP_RATE;
  }
  return [...phrases, { start, end: span.end }];
}

/** The places whose value is the first greatest for `reach` places each way. */
export function peaksOf(values: ArrayLike<number>, reach: number): number[] {
  const peaks: number[] = [];
  for (let at = 0; at < values.length; at++) {
    let away = 1;
    while (
      away <= reach &&
      !(at >= away && values[at - away] >= values[at]) &&
      !(at + away < values.length && values[at + away] > values[at])
    )
      away++;
    if (away > reach) peaks.push(at);
  }
  return peaks;
}
