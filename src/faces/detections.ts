import { sum } from "../core/numbers.js";
import { type FaceRegion, overlap, type PixelBox, regionAround } from "./geometry.js";

export interface Detection {
  /** From 0 to 1. */
  score: number;
  region: FaceRegion;
  box: PixelBox;
}

/** What one cell of the detector's grid says. */
export interface Candidate extends PixelBox {
  score: number;
  /** From the first eye to the second. */
  eyesX: number;
  eyesY: number;
}

const SAME_FACE_OVERLAP = 0.3;

/** Averages overlapping candidates by score, which is steadier than keeping only the best. Best first. */
export function mergeCandidates(candidates: Candidate[]): Detection[] {
  const groups: Candidate[][] = [];
  for (const candidate of candidates.toSorted((a, b) => b.score - a.score)) {
    const group = groups.find(([best]) => overlap(best, candidate) > SAME_FACE_OVERLAP);
    if (group) group.push(candidate);
    else groups.push([candidate]);
  }
  return groups.map((group) => {
    const total = sum(group.map(({ score }) => score));
    const average = (key: keyof Candidate) => sum(group.map((member) => member.score * member[key])) / total;
    const box = { x: average("x"), y: average("y"), width: average("width"), height: average("height") };
    return { score: group[0].score, region: regionAround(box, average("eyesX"), average("eyesY")), box };
  });
}
