import { join } from "node:path";
import * as z from "zod/mini";
import { FUSIONS, METHODS, PARTS } from "../../core/options.js";
import { SHOT_LABELS } from "../../core/result.js";
import { FORMAT_NAMES } from "../../export/format-names.js";
import { TIMECODE_PATTERN } from "../../export/timecode.js";
import { STAMP_FOLDER } from "../files/stamps.js";

const number = z.optional(z.number());
const flag = z.optional(z.boolean());

/** Anyone who reaches Redis can write a job, so a worker takes nothing from one but these. */
const schema = z.object({
  version: z.literal(1),
  /** Below the worker's two folders, with forward slashes. */
  input: z.string(),
  output: z.string(),
  force: flag,
  options: z.strictObject({
    only: z.optional(z.enum(PARTS)),
    fast: flag,
    start: number,
    end: number,
    audioTrack: number,
    minShotLength: number,
    sensitivity: number,
    method: z.optional(z.enum(METHODS)),
    fusion: z.optional(z.enum(FUSIONS)),
    lambda: number,
    detail: flag,
    /** The digest of a model that lies at `sharedModelPath`. */
    model: z.optional(z.string().check(z.regex(/^[0-9a-f]+$/))),
  }),
  presentation: z.object({
    format: z.enum(FORMAT_NAMES),
    filter: z.object({
      labels: z.optional(z.readonly(z.array(z.enum(SHOT_LABELS)))),
      minLength: number,
      minConfidence: number,
    }),
    startTimecode: z.optional(z.string().check(z.regex(TIMECODE_PATTERN))),
  }),
});

export type JobData = z.infer<typeof schema>;

export const JOB = { what: "job", schema, version: 1, maxLength: Infinity };

/** A model reaches the workers through the shared folder, so that Redis need not hold a copy for every file. */
export function sharedModelPath(out: string, modelDigest: string): string {
  return join(out, STAMP_FOLDER, `${modelDigest}.model`);
}
