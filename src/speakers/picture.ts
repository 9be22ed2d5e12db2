import { sum } from "../core/numbers.js";
import type { Span } from "../core/result.js";
import { firstPassing, lengthOf, middleOf, overlap } from "../core/spans.js";

export interface LipEvidence extends Span {
  /** The id of the face's track. */
  face: number;
  /** The probability that this visible face is the one heard. */
  inSync: number;
}

/** What the picture says about who speaks. */
export interface PictureEvidence {
  /** Times, in order. */
  transitions: number[];
  /** Null where faces were not looked at. */
  lips: LipEvidence[] | null;
}

/** Lip evidence is filed under each period of this many seconds that it touches. */
const PERIOD = 8;

/** Answers questions about the picture near a time, at a cost that does not grow with the file. */
export class Picture {
  readonly hasLips: boolean;
  readonly #transitions: number[];
  readonly #lips = new Map<number, LipEvidence[]>();

  constructor({ transitions, lips }: PictureEvidence) {
    this.hasLips = lips !== null;
    this.#transitions = transitions;
    for (const evidence of lips ?? []) {
      for (const period of periodsOf(evidence)) this.#lips.set(period, [...(this.#lips.get(period) ?? []), evidence]);
    }
  }

  /** Seconds by which the span comes after the nearest transition: zero if it holds one, infinite if there is none. */
  offsetFromTransition(span: Span): number {
    const next = firstPassing(this.#transitions, (time) => time >= middleOf(span));
    const after = Math.max(0, span.start - (this.#transitions[next - 1] ?? -Infinity));
    const before = Math.max(0, (this.#transitions[next] ?? Infinity) - span.end);
    return after <= before ? after : -before;
  }

  /** For each face, the expected share of the span for which it is the one heard. */
  speakingFaces(span: Span): Map<number, number> {
    const shares = new Map<number, number>();
    for (const evidence of new Set(periodsOf(span).flatMap((period) => this.#lips.get(period) ?? []))) {
      const share = (evidence.inSync * overlap(evidence, span)) / lengthOf(span);
      if (share > 0) shares.set(evidence.face, Math.min(1, (shares.get(evidence.face) ?? 0) + share));
    }
    return shares;
  }
}

/** The share of the time for which any of the faces is heard. */
export function onScreenShare(faces: Map<number, number>): number {
  return Math.min(1, sum([...faces.values()]));
}

function periodsOf({ start, end }: Span): number[] {
  const first = Math.floor(start / PERIOD);
  return Array.from({ length: Math.floor(end / PERIOD) - first + 1 }, (_, i) => first + i);
}
