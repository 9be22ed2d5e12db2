import type { Rational } from "../../core/result.js";
import { type Fields, malformed } from "./nut-fields.js";

/** The first byte of every packet that is not a frame. */
export const START_BYTE = 0x4e;
export const INVALID = 8192;
const FRAME_CODES = 256;

/** What a frame's first byte implies. */
export interface FrameCode {
  flags: number;
  stream: number;
  ptsDelta: number;
  sizeMultiple: number;
  sizeRemainder: number;
  reserved: number;
  elision: number;
}

export interface MainHeader {
  timeBases: Rational[];
  frameCodes: FrameCode[];
  /** Leading bytes that a small frame may leave out. */
  elisions: Uint8Array[];
}

export type RawFormat =
  { kind: "video"; width: number; height: number } | { kind: "audio"; sampleRate: number; channels: number };

export interface StreamHeader {
  id: number;
  format: RawFormat;
  timeBase: Rational;
  /** Timestamps are mostly written modulo this. */
  ptsPeriod: number;
}

export function readMainHeader(fields: Fields): MainHeader {
  fields.within(3, 3, "the version");
  fields.skip(2);
  const positive = () => fields.within(1, 0x7fffffff, "a time base");
  const timeBases = Array.from({ length: fields.within(1, 16, "the count of time bases") }, () => ({
    numerator: positive(),
    denominator: positive(),
  }));
  const frameCodes = readFrameCodes(fields);
  const elisions = Array.from({ length: fields.within(0, 127, "the count of elisions") }, () => fields.counted());
  return { timeBases, frameCodes, elisions: [new Uint8Array(0), ...elisions] };
}

/** The table comes in runs, and a run that leaves a field out repeats the last run's. */
function readFrameCodes(fields: Fields): FrameCode[] {
  const codes: FrameCode[] = [];
  const run = { flags: 0, stream: 0, ptsDelta: 0, sizeMultiple: 1, reserved: 0, elision: 0 };
  while (codes.length < FRAME_CODES) {
    run.flags = fields.unsigned();
    const given = fields.unsigned();
    if (given > 0) run.ptsDelta = fields.signed();
    if (given > 1) run.sizeMultiple = fields.unsigned();
    if (given > 2) run.stream = fields.unsigned();
    const size = given > 3 ? fields.unsigned() : 0;
    run.reserved = given > 4 ? fields.unsigned() : 0;
    const count = given > 5 ? fields.unsigned() : run.sizeMultiple - size;
    if (given > 6) fields.skip(1);
    if (given > 7) run.elision = fields.unsigned();
    fields.skip(given - 8);
    if (fields.exhausted || count < 1) throw malformed("the frame codes are incomplete");
    for (let i = 0; i < count && codes.length < FRAME_CODES; i++) {
      if (codes.length === START_BYTE) codes.push({ ...run, flags: INVALID, sizeRemainder: 0 });
      codes.push({ ...run, sizeRemainder: size + i });
    }
  }
  return codes;
}

export function readStreamHeader(fields: Fields, { timeBases }: MainHeader): StreamHeader {
  const id = fields.within(0, 1, "a stream's id");
  const isVideo = fields.within(0, 1, "a stream's class") === 0;
  fields.counted();
  const timeBase = timeBases[fields.within(0, timeBases.length - 1, "a stream's time base")];
  const ptsPeriod = 1 << fields.within(0, 30, "a timestamp shift");
  fields.skip(3);
  fields.counted();
  const positive = () => fields.within(1, 0x7fffffff, "a stream's size or rate");
  const format: RawFormat = isVideo
    ? { kind: "video", width: positive(), height: positive() }
    : { kind: "audio", sampleRate: positive() / positive(), channels: positive() };
  return { id, format, timeBase, ptsPeriod };
}
