import * as constants from "../../assembly/pixels/constants.js";

const { BLUE_BITS, GREEN_BITS, RED_BITS, RGB_SHIFT, CHROMA_ZERO, HISTOGRAM_BINS } = constants;
const { BLUE_FROM_U, GREEN_FROM_U, GREEN_FROM_V, LUMA_BLACK, LUMA_GAIN, RED_FROM_V } = constants;

/** Keeps every unclamped channel above zero, so that a table can clamp it. */
const BIAS = 384;
const LUMA = Int32Array.from(
  { length: 256 },
  (_, y) => (y - LUMA_BLACK) * LUMA_GAIN + ((2 * BIAS + 1) << (RGB_SHIFT - 1)),
);

function levelTable(bits: number, shift: number): Uint8Array {
  return Uint8Array.from({ length: 1024 }, (_, i) => (Math.min(255, Math.max(0, i - BIAS)) >> (8 - bits)) << shift);
}

const RED = levelTable(RED_BITS, GREEN_BITS + BLUE_BITS);
const GREEN = levelTable(GREEN_BITS, BLUE_BITS);
const BLUE = levelTable(BLUE_BITS, 0);

function binOf(luma: number, red: number, green: number, blue: number): number {
  return RED[(luma + red) >> RGB_SHIFT] | GREEN[(luma + green) >> RGB_SHIFT] | BLUE[(luma + blue) >> RGB_SHIFT];
}

/** The histogram kernel in JavaScript, with tables, no branches, and chroma worked out once for four pixels. */
export function plainHistograms(pictures: Uint8Array, width: number, height: number): Int32Array {
  const area = width * height;
  const counts = new Int32Array((pictures.length / (1.5 * area)) * HISTOGRAM_BINS);
  for (let start = 0, out = 0; start < pictures.length; start += area + (area >> 1), out += HISTOGRAM_BINS) {
    let chroma = start + area;
    for (let row = start; row < start + area; row += 2 * width) {
      for (let at = row; at < row + width; at += 2, chroma++) {
        const u = pictures[chroma] - CHROMA_ZERO;
        const v = pictures[chroma + (area >> 2)] - CHROMA_ZERO;
        const red = v * RED_FROM_V;
        const green = u * GREEN_FROM_U + v * GREEN_FROM_V;
        const blue = u * BLUE_FROM_U;
        counts[out + binOf(LUMA[pictures[at]], red, green, blue)]++;
        counts[out + binOf(LUMA[pictures[at + 1]], red, green, blue)]++;
        counts[out + binOf(LUMA[pictures[at + width]], red, green, blue)]++;
        counts[out + binOf(LUMA[pictures[at + width + 1]], red, green, blue)]++;
      }
    }
  }
  return counts;
}
