import { toCsv } from "./csv.js";
import { toEdl } from "./edl.js";
import type { FormatName } from "./format-names.js";
import { toHtml } from "./html.js";
import { toJson } from "./json.js";
import { toOtio } from "./otio.js";
import { toRttm } from "./rttm.js";
import type { Scanned } from "./scanned-file.js";
import { toVtt } from "./vtt.js";

export interface Format {
  /** For a menu. */
  title: string;
  /** Without the dot. */
  extension: string;
  mediaType: string;
  write(scanned: Scanned): string;
}

export const FORMATS: Readonly<Record<FormatName, Format>> = {
  json: { title: "JSON", extension: "json", mediaType: "application/json", write: toJson },
  csv: { title: "CSV", extension: "csv", mediaType: "text/csv", write: toCsv },
  edl: { title: "EDL", extension: "edl", mediaType: "text/plain", write: toEdl },
  otio: { title: "OpenTimelineIO", extension: "otio", mediaType: "application/json", write: toOtio },
  rttm: { title: "RTTM", extension: "rttm", mediaType: "text/plain", write: toRttm },
  vtt: { title: "WebVTT chapters", extension: "vtt", mediaType: "text/vtt", write: toVtt },
  html: { title: "HTML report", extension: "html", mediaType: "text/html", write: toHtml },
};
