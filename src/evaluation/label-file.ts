import * as z from "zod/mini";
import { SpeechshotError } from "../core/errors.js";
import type { Span } from "../core/result.js";
import type { StoredKind } from "../core/stored-json.js";
import type { Labels } from "./labels.js";

/** Seconds by which neighbouring shots may overlap, as rounding makes them. */
const OVERLAP_SLACK = 0.05;
const END_SLACK = 1;

const seconds = z.number().check(z.gte(0));
const span = { start: seconds, end: seconds };
const inOrder = z.refine<Span>(({ start, end }) => start <= end, "its end is before its start");

const disjoint = z.check<Span[]>(({ value, issues }) => {
  const sorted = [...value.entries()].sort(([, a], [, b]) => a.start - b.start);
  for (const [i, [index, shot]] of sorted.entries()) {
    if (i === 0 || shot.start >= sorted[i - 1][1].end - OVERLAP_SLACK) continue;
    issues.push({ code: "custom", input: shot, path: [index], message: `it overlaps shots[${sorted[i - 1][0]}]` });
  }
});

const PARTS = ["transitions", "shots", "turns"] as const;

/** A key that is one slip from a part would otherwise pass for a note, and that part would go unread. */
const spelling = z.check<object>(({ value, issues }) => {
  for (const key of Object.keys(value)) {
    const meant = PARTS.find((part) => part !== key && [part, part.slice(0, -1)].includes(key.toLowerCase()));
    if (meant) issues.push({ code: "custom", input: key, path: [key], message: `did you mean "${meant}"?` });
  }
});

/** Other keys, such as notes, are allowed and passed over. */
export const LABEL_FILE: StoredKind<Labels> = {
  what: "label file",
  maxLength: 20e6,
  version: 1,
  schema: z
    .looseObject({
      transitions: z.optional(
        z.array(
          z.object({ ...span, kind: z.enum(["cut", "gradual"]), optional: z.optional(z.boolean()) }).check(inOrder),
        ),
      ),
      shots: z.optional(
        z
          .array(z.object({ ...span, label: z.enum(["speech", "narrated", "other", "unsure"]) }).check(inOrder))
          .check(disjoint),
      ),
      turns: z.optional(z.array(z.object({ ...span, speaker: z.string() }).check(inOrder))),
      ignore: z.optional(z.array(z.object(span).check(inOrder))),
    })
    .check(
      spelling,
      z.refine((labels) => PARTS.some((part) => labels[part]), `it has none of ${PARTS.join(", ")}`),
    ),
};

/** Refuses labels that start after the media ends, as those of another clip, or in frames or milliseconds, do. */
export function checkLabelsFit(labels: Labels, duration: number): void {
  for (const part of PARTS) {
    const index =
      labels[part]?.findIndex(({ start, end }) => start > duration + END_SLACK || end > 2 * duration + END_SLACK) ?? -1;
    if (index < 0) continue;
    throw new SpeechshotError(
      "INVALID_FILE",
      `${part}[${index}] lies past the clip's end at ${duration.toFixed(2)} s; times are in seconds`,
    );
  }
}

/** Where a media file's labels lie. */
export function labelPathOf(mediaPath: string): string {
  return `${mediaPath.replace(/\.[^./\\]*$/, "")}.labels.json`;
}
