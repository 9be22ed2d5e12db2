import type { Random } from "../../src/core/random.js";
import { THUMBNAIL_HEIGHT, THUMBNAIL_WIDTH } from "../../src/picture/geometry.js";

/** A thumbnail being drawn, as I420. */
export type Canvas = Uint8ClampedArray;
export type Colour = [y: number, u: number, v: number];

/** In fractions of the picture. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const WHOLE: Area = { left: 0, top: 0, right: 1, bottom: 1 };
export const BLACK: Colour = [16, 128, 128];
export const WHITE: Colour = [235, 128, 128];

export function planesOf(width: number, height: number): { offset: number; width: number; height: number }[] {
  const chroma = (quarter: number) => ({
    offset: (width * height * quarter) / 4,
    width: width / 2,
    height: height / 2,
  });
  return [{ offset: 0, width, height }, chroma(4), chroma(5)];
}

export const PLANES = planesOf(THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
export const LUMA_BYTES = PLANES[1].offset;

export function newCanvas(colour: Colour = BLACK): Canvas {
  const canvas = new Uint8ClampedArray(1.5 * LUMA_BYTES);
  for (const [i, { offset }] of PLANES.entries()) canvas.fill(colour[i], offset);
  return canvas;
}

export function randomColour(random: Random): Colour {
  const saturation = random.pick([0, 30, 70]);
  const chroma = () => 128 + saturation * random.uniform(-1, 1);
  return [random.uniform(16, 235), chroma(), chroma()];
}

/** Blends `top` over the area of the canvas, with an opacity that may depend on the place. */
export function blend(
  canvas: Canvas,
  top: Canvas,
  opacity: number | ((x: number, y: number) => number),
  area = WHOLE,
): void {
  const shareAt = typeof opacity === "number" ? undefined : opacity;
  for (const { offset, width, height } of PLANES) {
    const [left, right] = [Math.max(0, Math.round(area.left * width)), Math.min(width, Math.round(area.right * width))];
    for (
      let y = Math.max(0, Math.round(area.top * height));
      y < Math.min(height, Math.round(area.bottom * height));
      y++
    ) {
      const row = offset + y * width;
      if (opacity === 1) {
        if (left < right) canvas.set(top.subarray(row + left, row + right), row + left);
        continue;
      }
      for (let x = left; x < right; x++) {
        const share = shareAt ? shareAt((x + 0.5) / width, (y + 0.5) / height) : (opacity as number);
        if (share >= 1) canvas[row + x] = top[row + x];
        else if (share > 0) canvas[row + x] += share * (top[row + x] - canvas[row + x]);
      }
    }
  }
}

/** Draws `top` moved by fractions of the picture, leaving the canvas to show where it has left. */
export function drawMoved(canvas: Canvas, top: Canvas, across: number, down: number): void {
  for (const { offset, width, height } of PLANES) {
    const [dx, dy] = [Math.round(across * width), Math.round(down * height)];
    if (Math.abs(dx) >= width) continue;
    for (let y = Math.max(0, dy); y < Math.min(height, height + dy); y++) {
      const from = offset + (y - dy) * width;
      canvas.set(
        top.subarray(from + Math.max(0, -dx), from + Math.min(width, width - dx)),
        offset + y * width + Math.max(0, dx),
      );
    }
  }
}

/** Multiplies the light in these rows of luma, and adds to it. */
export function light(canvas: Canvas, gain: number, lift: number, { top, bottom } = WHOLE): void {
  const rowStart = (share: number) => Math.round(share * THUMBNAIL_HEIGHT) * THUMBNAIL_WIDTH;
  const lit = new Uint8ClampedArray(256).map((_, level) =>
    Math.min(240, Math.max(16, (level - 16) * gain + 16 + lift)),
  );
  for (let i = rowStart(top), end = rowStart(bottom); i < end; i++) canvas[i] = lit[canvas[i]];
}

/** Blurs along rows, over this fraction of the width. */
export function smear(canvas: Canvas, length: number): void {
  for (const { offset, width, height } of PLANES) {
    const reach = Math.round((length * width) / 2);
    const totals = new Int32Array(width + 1);
    for (let row = offset; reach > 0 && row < offset + width * height; row += width) {
      for (let x = 0; x < width; x++) totals[x + 1] = totals[x] + canvas[row + x];
      for (let x = 0; x < width; x++) {
        const [left, right] = [Math.max(0, x - reach), Math.min(width, x + reach + 1)];
        canvas[row + x] = (totals[right] - totals[left]) / (right - left);
      }
    }
  }
}

/** The mean difference in luma, above where captions go. */
export function lumaDistance(a: Canvas, b: Canvas): number {
  const pixels = (2 * LUMA_BYTES) / 3;
  let total = 0;
  for (let i = 0; i < pixels; i++) total += Math.abs(a[i] - b[i]);
  return total / pixels;
}

/** From 0 to 1 as `progress` goes from 0 to 1, starting and ending gently. */
export function ease(progress: number): number {
  const x = Math.min(1, Math.max(0, progress));
  return x * x * (3 - 2 * x);
}
