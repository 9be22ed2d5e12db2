// Filters that shrink frames inside ffmpeg to the very pixels that PictureSampler would pick.
import {
  canonicalSize,
  displaySize,
  PICTURE_SHORT_SIDE,
  THUMBNAIL_HEIGHT,
  THUMBNAIL_WIDTH,
} from "../../picture/geometry.js";
import type { Probe } from "./probe.js";

export type Shrink = "picture" | "thumbnail" | "rows";

/** Fewer frames than this do not repay starting ffmpeg again to halve them. */
const FRAMES_TO_REPAY = 400;

// ffmpeg starts before the picture's size is known, so canonicalSize is repeated here in its expression language.
const DISPLAY_WIDTH = "round(iw*sar)";
const STEP = `max(1,floor(min(${DISPLAY_WIDTH},ih)/${PICTURE_SHORT_SIDE}))`;
const [WIDTH, HEIGHT] = [DISPLAY_WIDTH, "ih"].map((side) => `2*max(1,floor(${side}/${STEP}/2))`);

/** Logs each frame's time in milliseconds, doubled, plus one for a key frame. This places errors among the frames. */
export const MARK_FILTER = "select='print(2*round(t*1000)+key,32);1'";

export const SHRINK_FILTERS: Record<Shrink, string> = {
  picture: scale(WIDTH, HEIGHT),
  thumbnail: [
    scale(towards("iw", WIDTH, THUMBNAIL_WIDTH), towards("ih", HEIGHT, THUMBNAIL_HEIGHT)),
    `scale=${THUMBNAIL_WIDTH}:${THUMBNAIL_HEIGHT}:flags=neighbor`,
  ].join(),
  rows: "field=bottom",
};

/** Dropping every other row costs ffmpeg nothing, and our kernel then drops columns far faster than its scaler. */
export function halvesByRows({ video, duration }: Probe): boolean {
  if (!video?.plain || video.geometry.pixelAspect !== 1) return false;
  const [display, canonical] = [displaySize(video.geometry), canonicalSize(video.geometry)];
  const halves = display.width === 2 * canonical.width && display.height === 2 * canonical.height;
  return halves && (duration ?? Infinity) * video.frameRate > FRAMES_TO_REPAY;
}

function scale(width: string, height: string): string {
  return `scale='${width}':'${height}':flags=neighbor:out_range=tv,format=yuv420p`;
}

/** The thumbnail's side, where one step there picks the same pixels as two, and otherwise the canonical side. */
function towards(stored: string, canonical: string, thumbnail: number): string {
  const same = `eq(${stored},${canonical})+eq(${canonical},${5 * thumbnail})*not(mod(${stored},${5 * thumbnail}))`;
  return `if(${same},${thumbnail},${canonical})`;
}
