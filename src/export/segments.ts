import type { ScanResult, ShotLabel, Span, Turn } from "../core/result.js";
import { overlap, overlapping } from "../core/spans.js";
import { percent } from "./text.js";
import type { Timebase } from "./timecode.js";

/** One row of a list: a shot or, in a result without shots, a speaker's turn. */
export interface Segment extends Span {
  startFrame?: number;
  endFrame?: number;
  label: ShotLabel | null;
  confidence: number | null;
  /** The voice heard longest. */
  speaker: string | null;
}

export const LABEL_COLOURS = { speech: "GREEN", narrated: "YELLOW", other: "BLUE" } as const;

export function segmentsOf({ shots, turns }: ScanResult): Segment[] {
  if (shots.length === 0) return turns.map((turn) => ({ ...turn, label: null, confidence: null }));
  return shots.map((shot) => ({ ...shot, speaker: mainSpeaker(turns, shot) }));
}

/** The segments with their in and out points, less any that is too short to hold a frame of this timebase. */
export function editsOf(result: ScanResult, timebase: Timebase): (Segment & { first: number; frames: number })[] {
  return segmentsOf(result)
    .map((segment) => {
      const first = timebase.frameAt(segment.start);
      return { ...segment, first, frames: timebase.frameAt(segment.end) - first };
    })
    .filter(({ frames }) => frames > 0);
}

/** Such as "speech 98% S1". */
export function describeSegment({ label, confidence, speaker }: Segment): string {
  return [label, confidence !== null && percent(confidence), speaker].filter(Boolean).join(" ") || "shot";
}

export function mainSpeaker(turns: readonly Turn[], within: Span): string | null {
  const heard = new Map<string, number>();
  for (const turn of overlapping(turns, within)) {
    heard.set(turn.speaker, (heard.get(turn.speaker) ?? 0) + overlap(turn, within));
  }
  return [...heard].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}
