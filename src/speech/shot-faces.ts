import { median, sum } from "../core/numbers.js";
import type { Box, Span } from "../core/result.js";
import { clipped, coverage, firstPassing, lengthOf, mergeSpans, overlapping } from "../core/spans.js";
import type { FaceTrack, Glimpse } from "../lips/face-track.js";

/** Seconds in view, or the share of a shorter shot, below which a face is passed over. */
const LEAST_SECONDS = 0.5;
const LEAST_SHARE = 0.5;
const LEAST_SMALL_SECONDS = 2;
const LEAST_SMALL_SHARE = 0.8;
/** A face whose middle is nearer than this to an edge of the picture is half out of it. */
const EDGE = 0.03;
/** A face shot shows faces of this size, for this share of its length. */
const PROMINENT_SIZE = 0.115;
const PROMINENT_SHARE = 0.35;
const MOST_ODDS = 3.5;

/** The part of a track that lies in one shot. */
export interface ShotFace extends Span {
  track: FaceTrack;
  seen: Span[];
  path: Glimpse[];
  /** Its median place and size. */
  box: Box;
  size: number;
}

function partIn(track: FaceTrack, shot: Span): ShotFace[] {
  const seen = clipped(track.seen, shot);
  const [from, to] = [shot.start, shot.end].map((time) => firstPassing(track.glimpses, (kept) => kept.time >= time));
  const path = track.glimpses.slice(from, to);
  if (path.length === 0 || sum(seen.map(lengthOf)) < Math.min(LEAST_SECONDS, LEAST_SHARE * lengthOf(shot))) return [];
  const [x, y, width, height] = (["x", "y", "width", "height"] as const).map((key) =>
    median(path.map(({ box }) => box[key])),
  );
  if ([x + width / 2, y + height / 2].some((middle) => middle < EDGE || middle > 1 - EDGE)) return [];
  const face = {
    track,
    start: seen[0].start,
    end: seen[seen.length - 1].end,
    seen,
    path,
    box: { x, y, width, height },
    size: median(path.map(({ size }) => size)),
  };
  // Small faces are many, and tracked worst, so a glimpse of one would often match the voice by chance.
  const lasts = coverage(seen, shot) >= Math.min(LEAST_SMALL_SECONDS, LEAST_SMALL_SHARE * lengthOf(shot));
  return face.size >= PROMINENT_SIZE || (lasts && isClear(face)) ? [face] : [];
}

/** The faces of each of the ordered shots, largest first. */
export function facesByShot(tracks: readonly FaceTrack[], shots: readonly Span[]): ShotFace[][] {
  const faces = new Map(shots.map((shot) => [shot, [] as ShotFace[]]));
  for (const track of tracks) {
    const life = { start: track.seen[0].start, end: track.seenUntil };
    for (const shot of overlapping(shots, life)) faces.get(shot)?.push(...partIn(track, shot));
  }
  return Array.from(faces.values(), (found) => found.sort((a, b) => b.size - a.size));
}

/** Whether it is turned to the camera, and lit, for half of its time or more. */
export function isClear({ path }: ShotFace): boolean {
  return path.filter(({ clear }) => clear).length >= path.length / 2;
}

/** The log-odds that a viewer would call it a shot of a face: by the size that its faces keep for long enough. */
export function faceShotOdds(faces: ShotFace[], shot: Span): number {
  let seen: Span[] = [];
  for (const face of faces) {
    seen = mergeSpans([...seen, ...face.seen]);
    if (coverage(seen, shot) < PROMINENT_SHARE * lengthOf(shot)) continue;
    return Math.min(MOST_ODDS, 6 * (face.size / PROMINENT_SIZE - 1));
  }
  return -MOST_ODDS;
}
