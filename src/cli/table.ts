import pico from "picocolors";
import type { MediaInfo, ScanResult } from "../core/result.js";
import { firstPassing, lengthOf } from "../core/spans.js";
import { reasonFor } from "../export/reason.js";
import type { ScannedFile } from "../export/scanned-file.js";
import { mainSpeaker } from "../export/segments.js";
import { clockTime, lines, oneLine, percent } from "../export/text.js";
import { counted } from "./terminal.js";

type Colours = ReturnType<typeof pico.createColors>;

interface Column {
  title: string;
  cells: string[];
  right?: boolean;
}

/** A result for a person to read. */
export function toTable({ name, result }: ScannedFile, coloured: boolean): string {
  const colours = pico.createColors(coloured);
  const parts = [[`${colours.bold(oneLine(name))}  ${describeMedia(result.media)}`]];
  if (result.media.video?.frames) {
    parts.push([counted(result.shots.length, "shot"), ...layOut(shotColumns(result), colours)]);
  }
  if (result.turns.length > 0 || result.speakerChanges.length > 0) {
    const speakers = new Set(result.turns.map(({ speaker }) => speaker));
    const heading = `${counted(result.speakerChanges.length, "speaker change")}, ${counted(speakers.size, "speaker")}`;
    parts.push([heading, ...layOut(changeColumns(result), colours)]);
  }
  if (parts.length === 1) parts.push(["no shots and no speech"]);
  return parts.map(lines).join("\n");
}

function describeMedia({ duration, video, audio }: MediaInfo): string {
  return [
    clockTime(duration),
    video ? `${video.width}×${video.height} at ${Number(video.frameRate.toFixed(3))} fps` : "no picture",
    audio ? `${audio.sampleRate / 1000} kHz` : "no sound",
  ].join(", ");
}

function shotColumns({ shots, turns }: ScanResult): Column[] {
  return [
    { title: "start", cells: shots.map(({ start }) => clockTime(start)) },
    { title: "end", cells: shots.map(({ end }) => clockTime(end)) },
    { title: "length", cells: shots.map((shot) => `${lengthOf(shot).toFixed(2)} s`), right: true },
    { title: "label", cells: shots.map(({ label }) => label ?? "") },
    {
      title: "confidence",
      cells: shots.map(({ confidence }) => (confidence === null ? "" : percent(confidence))),
      right: true,
    },
    { title: "voice", cells: shots.map((shot) => oneLine(mainSpeaker(turns, shot) ?? "")) },
    { title: "why", cells: shots.map(reasonFor) },
  ];
}

function changeColumns({ speakerChanges, turns }: ScanResult): Column[] {
  const voicesAround = (time: number) => {
    const next = firstPassing(turns, ({ start, end }) => start + end > 2 * time);
    return oneLine(`${turns[next - 1]?.speaker ?? "?"} → ${turns[next]?.speaker ?? "?"}`);
  };
  return [
    { title: "time", cells: speakerChanges.map(({ time }) => clockTime(time)) },
    { title: "confidence", cells: speakerChanges.map(({ confidence }) => percent(confidence)), right: true },
    { title: "voices", cells: speakerChanges.map(({ time }) => voicesAround(time)) },
  ];
}

/** Leaves out columns that are empty throughout. */
function layOut(columns: Column[], colours: Colours): string[] {
  const paints = new Map([
    ["speech", colours.green],
    ["narrated", colours.yellow],
  ]);
  const filled = columns
    .filter(({ cells }) => cells.some(Boolean))
    .map(({ title, cells, right }) => {
      const width = cells.reduce((most, cell) => Math.max(most, cell.length), title.length);
      return [title, ...cells].map((cell, row) => {
        const paint = row === 0 ? colours.dim : (paints.get(cell) ?? String);
        const space = " ".repeat(width - cell.length);
        return right ? space + paint(cell) : paint(cell) + space;
      });
    });
  return (filled[0] ?? []).map((_, row) => `  ${filled.map((column) => column[row]).join("  ")}`.trimEnd());
}
