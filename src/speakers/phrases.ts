import type { Span } from "../core/result.js";
import { peaksOf } from "./peaks.js";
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
/** A step without speech counts as this much quieter, as music or noise may fill a pause. */
const PAUSE_DEPTH = 4;

/** Cuts speech at its pauses and lulls, about once a second. A speaker can change only there. */
export function findPhrases(timeline: VoiceTimeline, within: Span): Stretch[] {
  return timeline
    .speech(within)
    .flatMap((span) => cutAtLulls(timeline, span))
    .map((span) => ({ start: span.start, end: span.end, print: timeline.print(span) }));
}

function cutAtLulls(timeline: VoiceTimeline, span: Span): Span[] {
  const [first, last] = timeline.stepsOf(span);
  const silent = (step: number): boolean => timeline.speechOdds(first + step) <= 0;
  const quiet = new Float32Array(last - first);
  for (let step = 0; step < quiet.length; step++) {
    const depth = timeline.depth(first + step) + (silent(step) ? PAUSE_DEPTH : 0);
    for (let near = Math.max(0, step - LULL_WIDTH); near <= Math.min(quiet.length - 1, step + LULL_WIDTH); near++) {
      quiet[near] += depth * (2 * LULL_WIDTH - Math.abs(near - step));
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
