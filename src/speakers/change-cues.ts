import type { Stretch } from "./phrases.js";
import { onScreenShare, type Picture } from "./picture.js";
import { FLOOR, LIKENESS_CUES, likenessCues, meanGap, PEAK, reliability, saturated, secondsOf } from "./voice-print.js";

export const HEARD_CUES = LIKENESS_CUES + 5;
export const FUSED_CUES = HEARD_CUES + 5;

/** Seconds of lips that are read on each side of a boundary. */
const LIP_SECONDS = 2;

/** What speaks for or against a change of speaker between two stretches: HEARD_CUES values, or FUSED_CUES. */
export function changeCues(before: Stretch, after: Stretch, picture: Picture | null): number[] {
  const [a, b] = [before.print, after.print];
  const pause = after.start - before.end;
  const heard = [
    ...likenessCues(a, b),
    saturated(pause, 0.3),
    saturated(pause, 1.5),
    saturated(Math.min(secondsOf(a), secondsOf(b)), 0.5),
    reliability(a, b) * saturated(meanGap(a, b, PEAK), 2),
    reliability(a, b) * saturated(meanGap(a, b, FLOOR), 3),
  ];
  return picture ? [...heard, ...seenCues(before, after, picture)] : heard;
}

function seenCues(before: Stretch, after: Stretch, picture: Picture): number[] {
  const distance = Math.abs(picture.offsetFromTransition({ start: before.end, end: after.start }));
  const left = picture.speakingFaces({ start: Math.max(before.start, before.end - LIP_SECONDS), end: before.end });
  const right = picture.speakingFaces({ start: after.start, end: Math.min(after.end, after.start + LIP_SECONDS) });
  let sameFace = 0;
  for (const [face, share] of left) sameFace = Math.max(sameFace, share * (right.get(face) ?? 0));
  const [wasSeen, isSeen] = [onScreenShare(left), onScreenShare(right)];
  const otherFace = wasSeen * isSeen - sameFace;
  return [
    Math.max(0, 1 - distance / 0.4),
    Math.max(0, 1 - distance / 2),
    sameFace,
    otherFace,
    Math.abs(wasSeen - isSeen),
  ];
}
