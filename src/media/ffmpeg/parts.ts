import type { Span } from "../../core/result.js";
import { firstPassing, mergeSpans } from "../../core/spans.js";
import type { ReadRequest } from "../source.js";
import type { FrameIndex } from "./frame-index.js";

/** What one run of ffmpeg decodes. It may give more than was asked for, never less. */
export interface Part {
  seek?: number;
  end?: number;
  /** A concat list that visits many spans in one run, and the time at which it starts. */
  list?: { url: string; start: number };
}

/** Times that are this close are those of one frame, as containers round to milliseconds. */
export const SAME_FRAME_SECONDS = 0.0011;
// Decoding through a shorter gap costs less than reopening the file, or than starting ffmpeg again.
const LIST_GAP_SECONDS = 0.3;
const RUN_GAP_SECONDS = 3;
/** Each opening reads all of the file's index, which for this many frames costs as much as decoding a second. */
const INDEX_FRAMES_PER_SECOND = 80_000;
/** In base64, a list this long still fits in a Windows command line. */
const MOST_LIST_BYTES = 20_000;

/** Plans how to reach the requested spans. `origin` is the file's timestamp at time zero. */
export function planParts(request: ReadRequest, index: FrameIndex | null, url: string, origin: number): Part[] {
  const { spans } = request;
  if (!spans) return [{}];
  if (spans.length === 0) return [];
  if (!index) return [{ end: endOf(spans[spans.length - 1]) }];
  const groups = spans.map(({ start, end }) => ({ start: keyTimeBefore(index, start), end }));
  const opening = index.times.length / INDEX_FRAMES_PER_SECOND;
  const visits = mergeSpans(groups, LIST_GAP_SECONDS + opening);
  const listable = visits.length > 1 && index.closedGroups && !request.audio && !/[\r\n]/.test(url);
  if (listable) return listParts(visits, url, origin);
  return mergeSpans(groups, RUN_GAP_SECONDS + opening).map((span) => ({
    seek: Math.max(0, (spans.find(({ end }) => end > span.start) as Span).start - SAME_FRAME_SECONDS),
    end: endOf(span),
  }));
}

function endOf({ end }: Span): number | undefined {
  return Number.isFinite(end) ? end + SAME_FRAME_SECONDS : undefined;
}

function keyTimeBefore({ keyTimes }: FrameIndex, time: number): number {
  return Math.max(0, keyTimes[firstPassing(keyTimes, (key) => key > time) - 1] ?? 0);
}

function listParts(visits: Span[], url: string, origin: number): Part[] {
  const file = `file '${url.replaceAll("'", "'\\''")}'`;
  const perList = Math.max(1, Math.floor(MOST_LIST_BYTES / (utf8(file).length + 100)));
  const parts: Part[] = [];
  for (let first = 0; first < visits.length; first += perList) {
    const batch = visits.slice(first, first + perList);
    const lines = batch.flatMap((visit, i) => {
      const end = endOf(visit);
      return [
        file,
        // Just after the key frame, or rounding could send the seek to the one before.
        `inpoint ${(origin + visit.start + SAME_FRAME_SECONDS).toFixed(6)}`,
        ...(end === undefined ? [] : [`outpoint ${(origin + end).toFixed(6)}`]),
        // Each entry lasts until the next begins, which keeps the file's own clock.
        ...(batch[i + 1] ? [`duration ${(batch[i + 1].start - visit.start).toFixed(6)}`] : []),
      ];
    });
    const list = `data:text/plain;base64,${btoa(String.fromCharCode(...utf8(lines.join("\n"))))}`;
    parts.push({ list: { url: list, start: batch[0].start + SAME_FRAME_SECONDS } });
  }
  return parts;
}

function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
