// Filters that shrink frames inside ffmpeg to the very pixels that PictureSampler would pick.
import {
  canonicalSize,
  PICTURE_SHORT_SIDE,
  type Size,
  THUMBNAIL_HEIGHT,
  THUMBNAIL_WIDTH,
} from "../../picture/geometry.js";
import type { ReadRequest } from "../source.js";
import type { Probe } from "./probe.js";

export interface Shrink {
  filters: string[];
  /** Of the frames that come out. */
  pixelAspect: number;
}

/** Fewer frames than this do not repay starting ffmpeg again to halve them. */
const FRAMES_TO_REPAY = 400;

// ffmpeg starts before the picture's size is known, so canonicalSize is repeated here in its expression language.
const DISPLAY_WIDTH = "round(iw*sar)";
const STEP = `max(1,floor(min(${DISPLAY_WIDTH},ih)/${PICTURE_SHORT_SIDE}))`;
const [WIDTH, HEIGHT] = [DISPLAY_WIDTH, "ih"].map((side) => `2*max(1,floor(${side}/${STEP}/2))`);

/** Marking every frame would cost a twentieth of the decoding. */
export const MARK_FRAMES = 12;
/**
 * Logs a mark for key frames and some others, which places errors among the frames: the time in milliseconds,
 * doubled, plus one for a key frame.
 */
export const MARK_FILTER = `select='if(key+not(mod(n,${MARK_FRAMES})),print(2*round(t*1000)+key,32));1'`;

/** Where there are no frames, the sound is marked twice a second. */
export const SOUND_MARK_FILTER = "aselect='if(gt(floor(2*t),floor(2*prev_t)),print(2*round(t*1000),32));1'";

const TO_THUMBNAIL = `scale=${THUMBNAIL_WIDTH}:${THUMBNAIL_HEIGHT}:flags=neighbor`;

/** `expected` are the sizes that the picture was likely to have before it was probed. */
export function shrinkFor(wanted: ReadRequest["video"], probe: Probe | undefined, expected: Size[] = []): Shrink {
  const square = (...filters: string[]) => ({ filters, pixelAspect: 1 });
  if (probe?.video?.firstField) {
    // Both fields together would comb moving lips, and make a dissolve of a cut that falls between them.
    const { width, height } = canonicalSize(probe.video.geometry);
    const last = wanted === "thumbnail" ? [TO_THUMBNAIL] : [];
    return square(`field=${probe.video.firstField}`, scale(width, height), ...last);
  }
  if (wanted === "thumbnail") {
    return square(scale(towards("iw", WIDTH, THUMBNAIL_WIDTH), towards("ih", HEIGHT, THUMBNAIL_HEIGHT)), TO_THUMBNAIL);
  }
  return halvesByRows(probe, expected) ? { filters: ["field=bottom"], pixelAspect: 0.5 } : square(scale(WIDTH, HEIGHT));
}

/** Dropping every other row costs ffmpeg nothing, and our kernel then drops columns far faster than its scaler. */
function halvesByRows(probe: Probe | undefined, expected: Size[]): boolean {
  const begun = expected.some(halves);
  if (!probe) return begun;
  const { video, duration } = probe;
  if (!video?.plain || video.geometry.pixelAspect !== 1 || !halves(video.geometry)) return false;
  return begun || (duration ?? Infinity) * video.frameRate > FRAMES_TO_REPAY;
}

function halves({ width, height }: Size): boolean {
  const canonical = canonicalSize({ width, height });
  return width === 2 * canonical.width && height === 2 * canonical.height;
}

function scale(width: string | number, height: string | number): string {
  return `scale='${width}':'${height}':flags=neighbor:out_range=tv,format=yuv420p`;
}

/** The thumbnail's side, where one step there picks the same pixels as two, and otherwise the canonical side. */
function towards(stored: string, canonical: string, thumbnail: number): string {
  const same = `eq(${stored},${canonical})+eq(${canonical},${5 * thumbnail})*not(mod(${stored},${5 * thumbnail}))`;
  return `if(${same},${thumbnail},${canonical})`;
}
