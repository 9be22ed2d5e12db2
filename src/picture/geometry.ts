import { pictureBytes } from "../kernels/pixel-backend.js";
import type { Frame } from "../media/source.js";

export interface Size {
  width: number;
  height: number;
}

export type Geometry = Pick<Frame, "width" | "height" | "rotation" | "flip" | "pixelAspect">;

/** A picture is shrunk by the largest whole step that leaves its short side at least this long. */
export const PICTURE_SHORT_SIDE = 360;
export const THUMBNAIL_WIDTH = 128;
export const THUMBNAIL_HEIGHT = 72;
export const THUMBNAIL: Size = { width: THUMBNAIL_WIDTH, height: THUMBNAIL_HEIGHT };
export const THUMBNAIL_BYTES = pictureBytes(THUMBNAIL);

export function isTransposed({ rotation }: Geometry): boolean {
  return rotation === 90 || rotation === 270;
}

/** Upright, with the width stretched or squeezed to make pixels square. */
export function displaySize(geometry: Geometry): Size {
  const { width, height, pixelAspect = 1 } = geometry;
  return isTransposed(geometry)
    ? { width: Math.round(height / pixelAspect), height: width }
    : { width: Math.round(width * pixelAspect), height };
}

export function canonicalSize(geometry: Geometry): Size {
  const { width, height } = displaySize(geometry);
  const step = Math.max(1, Math.floor(Math.min(width, height) / PICTURE_SHORT_SIDE));
  const shrink = (side: number) => 2 * Math.max(1, Math.floor(side / step / 2));
  return { width: shrink(width), height: shrink(height) };
}

/**
 * For each of `to` pixels, which of `from` pixels lies under its centre. The arithmetic is 16.16 fixed point, as in
 * ffmpeg's `neighbor` scaling, so that a frame shrunk there has the same pixels.
 */
export function nearestPixels(from: number, to: number): Int32Array {
  const step = Math.floor((from * 65536 + (to >> 1)) / to);
  return new Int32Array(to).map((_, i) => Math.min(from - 1, Math.floor((Math.floor(step / 2) + i * step) / 65536)));
}
