// Faces are found afresh in each chapter, so chapters can be watched in any order, on any thread, to the same effect.
import { firstPassing } from "../core/spans.js";
import type { FaceReading } from "../lips/reader.js";
import type { Frame } from "../media/source.js";

export const CHAPTER_SECONDS = 60;

export function chapterAt(time: number): number {
  return Math.floor(time / CHAPTER_SECONDS);
}

/** The index among `times` of the first frame from the chapter's start on. */
export function firstFrameOf(chapter: number, times: Float64Array): number {
  return firstPassing(times, (time) => chapterAt(time) >= chapter);
}

export const READINGS = Symbol("readings");

/** With readings, another thread has watched its faces, and its planes are only its thumbnail's. */
export type WatchedFrame = Frame & { [READINGS]?: FaceReading[] };
