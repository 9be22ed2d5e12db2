// What the first stage makes of whole shots.
import { argMax, median, quantile, range } from "../core/numbers.js";
import type { Span } from "../core/result.js";
import { coverage, lengthOf, overlapping } from "../core/spans.js";
import type { FaceTrack } from "../lips/face-track.js";
import type { DetectedShot } from "../shots/detector.js";
import type { ShotContext } from "./context-features.js";
import { type Hearing, type LipStage, type Section, SURE } from "./lip-stage.js";
import { facesByShot, type ShotFace } from "./shot-faces.js";

/** Seconds between the moments at which a shot's speech is put to its faces. */
const MOMENT = 0.1;
/** The paper's rule: a speech shot's subject speaks for a third of it or more. */
const SPEAKING_SHARE = 1 / 3;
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
  const speech = shots.map((shot) => hearing.speech(shot));
  const faces = facesByShot(tracks, shots).map((found, i) =>
    found.map((face) => ({ ...face, sections: coverage(speech[i], face) > 0 ? stage.sections(face, 0) : [] })),
  );
  const isSure = ({ odds }: Section): boolean => odds > SURE;
  const offset = median(
    faces.flat().flatMap(({ sections }) => sections.filter(isSure).map((section) => section.offset ?? 0)),
  );
  if (Math.abs(offset) >= NOTABLE_OFFSET) {
    const doubtful = faces.flat().filter(({ sections }) => sections.length > 0 && !sections.some(isSure));
    for (const face of doubtful) face.sections = stage.sections(face, offset);
  }
  return shots.map((shot, i) => readingOf(shot, faces[i], speech[i]));
}

export function contextOf(readings: Reading[], index: number): ShotContext {
  const [previous, next] = [readings[index - 1], readings[index + 1]].map(
    (beside) => beside && { shot: beside.shot, onScreen: beside.odds > 0 },
  );
  return { ...readings[index], previous, next };
}
