// What the first stage makes of whole shots.
import { median, quantile } from "../core/numbers.js";
import type { Span } from "../core/result.js";
import { clipped, coverage, divided, lengthOf, mergeSpans, overlapping } from "../core/spans.js";
import type { FaceTrack } from "../lips/face-track.js";
import type { DetectedShot } from "../shots/detector.js";
import type { ShotContext } from "./context-features.js";
import { type Hearing, isSure, type LipStage, type Section } from "./lip-stage.js";
import { facesByShot, type ShotFace } from "./shot-faces.js";

/** Seconds between the moments at which a shot's speech is put to its faces. */
const MOMENT = 0.1;
/** The paper's rule: a speech shot's subject speaks for a third of it or more. */
const SPEAKING_SHARE = 1 / 3;
/** Somebody speaks in a stretch when speech fills this share of it, or this many seconds. */
const HEARD_SHARE = 0.15;
const HEARD_SECONDS = 2;
/** The log-odds where no face is in view. */
const UNSEEN = -10;
/** Seconds. A smaller offset for the file changes no verdict, and is not worth a second look. */
const NOTABLE_OFFSET = 0.07;

export interface ReadFace extends ShotFace {
  sections: Section[];
}

export interface Moment extends Span {
  odds: number;
  /** The section that those odds come from, and the index of its face. */
  by: { face: number; section: Section } | undefined;
}

export interface Reading {
  shot: DetectedShot;
  faces: ReadFace[];
  speech: Span[];
  moments: Moment[];
  /** The log-odds, by the lips alone, that visible faces speak enough of the speech. */
  odds: number;
  deciding: Moment["by"];
}

function speaksIn(speech: Span[], span: Span): boolean {
  return coverage(speech, span) >= Math.min(HEARD_SECONDS, HEARD_SHARE * lengthOf(span));
}

/** Where somebody speaks. In loud noise the ear misses speech that lips in sure sync give away. */
function speechIn(shot: Span, faces: ReadFace[], hearing: Hearing): Span[] {
  const heard = hearing.speech(shot);
  const inSync = faces.flatMap(({ sections }) => sections.filter(isSure));
  return mergeSpans([...heard, ...inSync.filter((section) => !speaksIn(heard, section))]);
}

export function isHeard({ shot, speech }: Reading): boolean {
  return speaksIn(speech, shot);
}

/** The moments with speech, each with the face in view that is likeliest to speak it. */
function momentsOf(shot: Span, faces: ReadFace[], speech: Span[]): Moment[] {
  const moments = clipped(speech, shot).flatMap((span): Moment[] =>
    divided(span, MOMENT).map(({ start, end }) => ({ start, end, odds: UNSEEN, by: undefined })),
  );
  for (const [face, { seen, sections }] of faces.entries()) {
    for (const section of sections) {
      const by = { face, section };
      for (const moment of clipped(seen, section).flatMap((span) => overlapping(moments, span))) {
        if (moment.by && section.odds <= moment.odds) continue;
        moment.odds = section.odds;
        moment.by = by;
      }
    }
  }
  return moments;
}

/** With each run of one section's moments as one, since a long file's are all kept until the end. */
function joined(moments: Moment[]): Moment[] {
  const runs: Moment[] = [];
  for (const moment of moments) {
    const last = runs.at(-1);
    if (last?.end === moment.start && last.by === moment.by) last.end = moment.end;
    else runs.push(moment);
  }
  return runs;
}

function readingOf(shot: DetectedShot, faces: ReadFace[], speech: Span[]): Reading {
  const moments = faces.length > 0 ? momentsOf(shot, faces, speech) : [];
  const odds =
    moments.length > 0
      ? quantile(
          moments.map((moment) => moment.odds),
          1 - SPEAKING_SHARE,
        )
      : UNSEEN;
  const deciding = moments.find((moment) => moment.odds === odds)?.by;
  return { shot, faces, speech, moments: joined(moments), odds, deciding };
}

/**
 * Reads each shot's faces. An offset is mostly the whole file's, so where the sure faces show one, the others are
 * read again expecting it.
 */
export function readShots(
  shots: DetectedShot[],
  tracks: readonly FaceTrack[],
  hearing: Hearing,
  stage: LipStage,
): Reading[] {
  const faces = facesByShot(tracks, shots).map((found) =>
    found.map((face) => ({ ...face, sections: stage.sections(face, 0) })),
  );
  const offset = median(
    faces.flat().flatMap(({ sections }) => sections.filter(isSure).map((section) => section.offset ?? 0)),
  );
  if (Math.abs(offset) >= NOTABLE_OFFSET) {
    const doubtful = faces.flat().filter(({ sections }) => !sections.some(isSure));
    for (const face of doubtful) face.sections = stage.sections(face, offset);
  }
  return shots.map((shot, i) => readingOf(shot, faces[i], speechIn(shot, faces[i], hearing)));
}

export function contextOf(readings: Reading[], index: number): ShotContext {
  const [previous, next] = [readings[index - 1], readings[index + 1]].map(
    (beside) => beside && { shot: beside.shot, onScreen: beside.odds > 0 },
  );
  return { ...readings[index], previous, next };
}
