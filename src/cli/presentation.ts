import { pathToFileURL } from "node:url";
import { throwIfAborted } from "../core/errors.js";
import type { ScanResult } from "../core/result.js";
import { filterResult, type ShotFilter } from "../export/filter.js";
import type { FormatName } from "../export/format-names.js";
import type { Format } from "../export/formats.js";
import { toJson } from "../export/json.js";
import type { ScannedFile } from "../export/scanned-file.js";
import type { FootageOptions } from "./extract/footage.js";
import { causeOf } from "./failures.js";
import type { FilterFlags, OutputFlags } from "./flags.js";
import { isInteractive, print, say } from "./terminal.js";

/** What becomes of a result on its way out. */
export interface Presentation {
  format: FormatName | "table";
  filter: ShotFilter;
  startTimecode?: string;
}

export function filterOf({ label, minLength, minConfidence }: FilterFlags): ShotFilter {
  return { labels: label, minLength, minConfidence };
}

export function presentationOf(flags: OutputFlags): Presentation {
  const format = flags.format ?? (flags.out === undefined ? "table" : "json");
  return { format, filter: filterOf(flags), startTimecode: flags.startTimecode };
}

export interface Presented extends ScannedFile {
  /** Why a report has no pictures. */
  warning?: string;
}

/** `media` is the path of the file that the result came from, where that is known. */
export async function present(
  { name, media, result }: { name: string; media?: string; result: ScanResult },
  { format, filter, startTimecode }: Presentation,
  options: FootageOptions,
): Promise<Presented> {
  const shown = { ...filterResult(result, filter) };
  const { video } = shown.media;
  if (video && startTimecode) shown.media = { ...shown.media, video: { ...video, startTimecode } };
  const file = { name, result: shown, url: name === media ? pathToFileURL(media).href : undefined };
  if (format !== "html" || shown.shots.length === 0) return file;
  if (media === undefined) return { ...file, warning: "the report has no pictures: name the video with --media" };
  try {
    const { thumbnailsOf } = await import("./extract/thumbnails.js");
    return { ...file, thumbnails: await thumbnailsOf(media, shown, options) };
  } catch (error) {
    throwIfAborted(options.signal);
    return { ...file, warning: `the report has no pictures: ${causeOf(error)}` };
  }
}

/** The format for files, which a table never is. */
export async function loadFormat({ format }: Presentation): Promise<Pick<Format, "extension" | "write">> {
  // Loading the other formats would add a tenth to the scan of a short clip.
  if (format === "json" || format === "table") return { extension: "json", write: toJson };
  return (await import("../export/formats.js")).FORMATS[format];
}

export function sayWarnings({ name, result, warning }: Presented): void {
  const messages = [...result.warnings.map(({ message }) => message), ...(warning ? [warning] : [])];
  for (const message of messages) say(`speechshot: ${name}: warning: ${message}`);
}

/** Prints tables as they come, and any other format as one document at the end. Undefined is a file that failed. */
export async function printAll(
  pending: readonly (ScannedFile | Promise<ScannedFile | undefined>)[],
  presentation: Presentation,
  oneFile: boolean,
): Promise<void> {
  const files: ScannedFile[] = [];
  for (const promise of pending) {
    const file = await promise;
    if (!file) continue;
    if (presentation.format === "table") {
      const { toTable } = await import("./table.js");
      const coloured = isInteractive(process.stdout) && !process.env.NO_COLOR;
      await print(`${files.length > 0 ? "\n" : ""}${toTable(file, coloured)}`);
    }
    files.push(file);
  }
  if (presentation.format === "table" || files.length === 0) return;
  await print((await loadFormat(presentation)).write(oneFile ? files[0] : files));
}
