import { listOf, type Scanned } from "./scanned-file.js";
import { describeSegment, segmentsOf } from "./segments.js";
import { clockTime, lines, oneLine } from "./text.js";

/** WebVTT chapters, one for each shot. Several files follow one another on one clock, as in a playlist. */
export function toVtt(scanned: Scanned): string {
  const files = listOf(scanned);
  const rows = ["WEBVTT"];
  let chapter = 0;
  let offset = 0;
  for (const { name, result } of files) {
    const segments = segmentsOf(result);
    for (const segment of segments) {
      const [start, end] = [clockTime(offset + segment.start), clockTime(offset + segment.end)];
      const title = files.length > 1 ? `${name}: ${describeSegment(segment)}` : describeSegment(segment);
      if (start !== end) rows.push("", String(++chapter), `${start} --> ${end}`, cueText(title));
    }
    offset += Math.max(result.media.duration, segments.at(-1)?.end ?? 0);
  }
  return lines([...rows, ""]);
}

function cueText(text: string): string {
  return oneLine(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
