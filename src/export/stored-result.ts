import * as z from "zod/mini";
import { RESULT_VERSION, type ScanResult, SHOT_LABELS, type Span } from "../core/result.js";
import { parseStored, type StoredKind } from "../core/stored-json.js";
import { TIMECODE_PATTERN } from "./timecode.js";

/** Over a hundred days: no recording's time, and small enough to count frames in exactly. */
const MOST_SECONDS = 1e7;

const seconds = z.number().check(z.gte(-MOST_SECONDS), z.lte(MOST_SECONDS));
const probability = z.number().check(z.gte(0), z.lte(1));
const count = z.int().check(z.nonnegative());
const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const span = { start: seconds, end: seconds };

function spans<T extends Span>(item: z.ZodMiniType<T>) {
  return z.array(item.check(z.refine<T>(({ start, end }) => start <= end, "it ends before it starts")));
}

const video = z.object({
  width: count,
  height: count,
  frameRate: z.number().check(z.positive()),
  exactFrameRate: z.object({ numerator: z.int().check(z.positive()), denominator: z.int().check(z.positive()) }),
  startTimecode: z.nullable(z.string().check(z.regex(TIMECODE_PATTERN, "expected HH:MM:SS:FF or HH:MM:SS;FF"))),
  frames: z.nullable(count),
});

const face = z.object({
  ...span,
  box,
  path: z.optional(z.array(z.object({ time: seconds, box }))),
  speaking: spans(z.object(span)),
});

const shot = z.object({
  ...span,
  startFrame: count,
  endFrame: count,
  keyFrames: z.array(seconds),
  label: z.nullable(z.enum(SHOT_LABELS)),
  confidence: z.nullable(probability),
  evidence: z.nullable(
    z.object({
      stage: z.enum(["face", "sound", "lips", "context"]),
      face: z.nullable(count),
      lipSync: z.nullable(probability),
      offset: z.nullable(seconds),
    }),
  ),
  faces: spans(face),
  spans: spans(z.object({ ...span, label: z.enum(["speech", "narrated"]) })),
  trace: z.optional(
    z.object({ start: seconds, rate: z.number(), lipOpening: z.array(z.number()), loudness: z.array(z.number()) }),
  ),
});

// Keys are in the order that a scan gives them, so a result that is read and written again is the same bytes.
const result = z.object({
  version: z.literal(RESULT_VERSION),
  media: z.object({
    duration: seconds,
    video: z.nullable(video),
    audio: z.nullable(z.object({ sampleRate: z.number().check(z.positive()), channels: count })),
  }),
  transitions: spans(z.object({ kind: z.enum(["cut", "gradual"]), ...span })),
  shots: spans(shot),
  speakerChanges: z.array(z.object({ time: seconds, confidence: probability })),
  turns: spans(z.object({ ...span, speaker: z.string(), onScreen: z.nullable(z.boolean()) })),
  warnings: z.array(
    z.object({
      code: z.enum(["NO_AUDIO", "NO_VIDEO", "DAMAGED", "TRUNCATED", "TIMESTAMP_JUMP"]),
      message: z.string(),
      time: z.optional(seconds),
    }),
  ),
});

/** Compiles only while the schema accepts every ScanResult, and nothing else. */
type Exact<T> = ScanResult extends T ? StoredKind<T> : never;

export const STORED_RESULT: StoredKind<ScanResult> = {
  what: "result file",
  schema: result,
  version: RESULT_VERSION,
  maxLength: 256e6,
} satisfies Exact<z.infer<typeof result>>;

/** Reads a stored result. Throws INVALID_FILE, UNSUPPORTED_VERSION or LIMIT_EXCEEDED. */
export function parseResult(text: string): ScanResult {
  return parseStored(text, STORED_RESULT);
}

/** The JSON Schema (draft 2020-12) of a stored result. It allows keys that later releases may add. */
export function resultJsonSchema(): object {
  return {
    title: "speechshot result",
    description: "Times are seconds on the clock that a player shows, and ends are exclusive.",
    ...z.toJSONSchema(result, { io: "input" }),
  };
}
