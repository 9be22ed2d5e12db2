import type { MediaInfo } from "../core/result.js";
import { baseName, listOf, type Scanned, titleOf } from "./scanned-file.js";
import { describeSegment, editsOf, LABEL_COLOURS } from "./segments.js";
import { lines, oneLine, padded } from "./text.js";
import { Timebase } from "./timecode.js";

const MOST_TITLE_LENGTH = 70;

/** A CMX3600 list that plays the shots end to end, each with a locator that gives its label. */
export function toEdl(scanned: Scanned): string {
  const files = listOf(scanned);
  const record = new Timebase(files.find(({ result }) => result.media.video)?.result.media.video ?? null);
  const rows = [
    `TITLE: ${[...oneLine(titleOf(files))].slice(0, MOST_TITLE_LENGTH).join("")}`,
    `FCM: ${record.dropFrame ? "DROP FRAME" : "NON-DROP FRAME"}`,
  ];
  let event = 0;
  let position = record.origin;
  for (const { name, result } of files) {
    const source = onTimebase(result.media, record);
    for (const edit of editsOf(result, source)) {
      const points = [
        source.timecode(edit.first),
        source.timecode(edit.first + edit.frames),
        record.timecode(position),
        record.timecode(position + edit.frames),
      ];
      const colour = edit.label ? LABEL_COLOURS[edit.label] : "WHITE";
      rows.push(
        "",
        `${padded(++event, 3)}  AX       ${channelsOf(result.media).padEnd(5)} C        ${points.join(" ")}`,
        `* FROM CLIP NAME: ${oneLine(baseName(name))}`,
        `* LOC: ${record.timecode(position)} ${colour.padEnd(7)} ${oneLine(describeSegment(edit))}`,
      );
      position += edit.frames;
    }
  }
  return lines(rows);
}

/** A list has one rate and one way of counting, so every file's own start timecode is counted on in that way. */
function onTimebase({ video }: MediaInfo, record: Timebase): Timebase {
  const start = video?.startTimecode ?? "00:00:00:00";
  return new Timebase({
    exactFrameRate: { numerator: record.rate, denominator: 1 },
    startTimecode: start.replace(/[:;](?=\d+$)/, record.dropFrame ? ";" : ":"),
  });
}

function channelsOf({ video, audio }: MediaInfo): string {
  if (!audio) return "V";
  if (audio.channels === 1) return video ? "B" : "A";
  return video ? "AA/V" : "AA";
}
