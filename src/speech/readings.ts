// What the first stage makes of whole shots.
import { argMax, median, quantile, range } from "../core/numbers.js";
import type { Span } from "../core/result.js";
import { coverage, lengthOf, mergeSpans, overlapping } from "../core/spans.js";
import type { FaceTrack } from "../lips/face-track.js";
import type { DetectedShot } from "../shots/detector.js";
import type { ShotContext } from "./context-features.js";
import { type Hearing, isSure, type LipStage, type Section } from "./lip-stage.js";
import { facesByShot, type ShotFace } from "./shot-faces.js";

/** Seconds between the moments at which a shot's speech is put to its faces. */
const MOMENT = 0.1;
/** The paper's rule: a speech shot's subject speaks for a third of it or more. */
const SPEAKING_SHARE = 1 / 3;
/** Somebody speaks in a stretch when speech fills this share of it. */
const HEARD_SHARE = 0.15;
/** The log-odds where no face is in view. */
const UNSEEN = -10;
/** Seconds. A smaller offset for the file changes no verdict, and is not worth a second look. */
const NOTABLE_OFFSET = 0.07;

export interface ReadFace extends ShotFace {
  sections: Section[];
}

export interface Reading {
  shot: DetectedShot;
  faces: ReadFace[];
  speech: Span[];
  /** The log-odds, by the lips alone, that visible faces speak enough of the speech. */
  odds: number;
  /** The section that those odds come from, and the index of its face. */
  deciding: { face: number; section: Section } | undefined;
}

/** Where somebody speaks. In loud noise the ear misses speech that lips in sure sync give away. */
function speechIn(shot: Span, faces: ReadFace[], hearing: Hearing): Span[] {
  const heard = hearing.speech(shot);
  const inSync = faces.flatMap(({ sections }) => sections.filter(isSure));
  return mergeSpans([
    ...heard,
    ...inSync.filter((section) => coverage(heard, section) < HEARD_SHARE * lengthOf(section)),
  ]);
}

export function isHeard({ shot, speech }: Reading): boolean {
  return coverage(speech, shot) >= HEARD_SHARE * lengthOf(shot);
}

function readingOf(shot: DetectedShot, faces: ReadFace[], speech: Span[]): Reading {
  const moments = range(faces.length > 0 ? Math.ceil(lengthOf(shot) / MOMENT) : 0)
    .map((i) => ({ start: shot.start + i * MOMENT, end: shot.start + (i + 1) * MOMENT }))
    .filter((moment) => coverage(speech, moment) > 0)
    .map((moment) => {
      const sections = faces.map((face) =>
        coverage(face.seen, moment) > 0 ? overlapping(face.sections, moment)[0] : undefined,
      );
      const face = argMax(sections.map((section) => section?.odds ?? -Infinity));
      return { face, section: sections[face], odds: sections[face]?.odds ?? UNSEEN };
    });
  const odds =
    moments.length > 0
      ? quantile(
          moments.map((moment) => moment.odds),
          1 - SPEAKING_SHARE,
        )
      : UNSEEN;
  const { face = 0, section } = moments.find((moment) => moment.odds === odds) ?? {};
  return { shot, faces, speech, odds, deciding: section && { face, section } };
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
