import Papa from "papaparse";
import { listOf, type Scanned, type ScannedFile } from "./scanned-file.js";
import { segmentsOf } from "./segments.js";
import { milliseconds, oneLine } from "./text.js";
import { Timebase } from "./timecode.js";

const HEADER = [
  "file",
  "start",
  "end",
  "duration",
  "startTimecode",
  "endTimecode",
  "startFrame",
  "endFrame",
  "label",
  "confidence",
  "speaker",
];

/** Spreadsheets run a cell that starts so. */
const FORMULA = /^\s*[=+\-@]/;

/** One row for each shot, under one header. */
export function toCsv(scanned: Scanned): string {
  const rows = [HEADER, ...listOf(scanned).flatMap(rowsOf)];
  // Spreadsheets of some locales split at semicolons, so a cell that has one is quoted too.
  const quotes = (cell: unknown) => String(cell).includes(";");
  return `${Papa.unparse(rows, { newline: "\n", escapeFormulae: FORMULA, quotes })}\n`;
}

function rowsOf({ name, result }: ScannedFile): unknown[][] {
  const timebase = new Timebase(result.media.video);
  const timecodeAt = (time: number) => result.media.video && timebase.timecode(timebase.frameAt(time));
  return segmentsOf(result).map(({ start, end, startFrame, endFrame, label, confidence, speaker }) => [
    oneLine(name),
    milliseconds(start) / 1000,
    milliseconds(end) / 1000,
    (milliseconds(end) - milliseconds(start)) / 1000,
    timecodeAt(start),
    timecodeAt(end),
    startFrame,
    endFrame,
    label,
    confidence,
    speaker && oneLine(speaker),
  ]);
}
