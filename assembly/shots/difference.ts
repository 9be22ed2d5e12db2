import { distance, sumIntegerLanes, sumLanes } from "../math/vector";
import { addBytes, blockSums, outside, sumTotals } from "./bytes";
import { COARSE_BYTES, FINE_BYTES, FINE_HEIGHT, FINE_WIDTH, SKETCH_BYTES } from "./constants";

const BLOCK_ROWS = 6;
const BLOCK_PIXELS = 8 * BLOCK_ROWS;
const BLOCKS = FINE_BYTES / BLOCK_PIXELS;
/** The middle half of the picture, above where captions go. */
const CENTRE_ROWS = 24;
const CENTRE_PIXELS = (CENTRE_ROWS * FINE_WIDTH) / 2;

function totalDistance(a: usize, b: usize, bytes: i32, stride: i32): v128 {
  let totals = i16x8.splat(0);
  for (let at = 0; at < bytes; at += stride) totals = addBytes(totals, distance(v128.load(a + at), v128.load(b + at)));
  return totals;
}

/** The mean difference of two sketches, over the sum of their coarse Y, U and V. */
export function sketchDistance(a: usize, b: usize): f32 {
  return sumTotals(totalDistance(a + FINE_BYTES, b + FINE_BYTES, 3 * COARSE_BYTES, 16)) / <f32>COARSE_BYTES;
}

/**
 * Writes how two sketches differ, pixel for pixel: in luma overall, in the typical block (a mean of roots, which
 * one changed region hardly moves), in the centre, and in chroma.
 */
export function measureDifference(a: usize, b: usize, out: usize): void {
  let total = i32x4.splat(0);
  let roots = f32x4.splat(0);
  let centre: f32 = 0;
  const band = BLOCK_ROWS * FINE_WIDTH;
  for (let row = 0; row < FINE_HEIGHT; row += BLOCK_ROWS) {
    const at = row * FINE_WIDTH;
    const first = inline.always(totalDistance(a + at, b + at, band, FINE_WIDTH));
    const second = inline.always(totalDistance(a + at + 16, b + at + 16, band, FINE_WIDTH));
    const third = inline.always(totalDistance(a + at + 32, b + at + 32, band, FINE_WIDTH));
    const fourth = inline.always(totalDistance(a + at + 48, b + at + 48, band, FINE_WIDTH));
    const middle = blockSums(second, third);
    const sides = blockSums(first, fourth);
    total = i32x4.add(total, i32x4.add(middle, sides));
    roots = f32x4.add(roots, f32x4.sqrt(f32x4.convert_i32x4_s(middle)));
    roots = f32x4.add(roots, f32x4.sqrt(f32x4.convert_i32x4_s(sides)));
    if (row < CENTRE_ROWS) centre += <f32>sumIntegerLanes(middle);
  }
  const root = sumLanes(roots) / <f32>BLOCKS;
  const chroma = FINE_BYTES + COARSE_BYTES;
  store<f32>(out, <f32>sumIntegerLanes(total) / <f32>FINE_BYTES);
  store<f32>(out, (root * root) / <f32>BLOCK_PIXELS, 4);
  store<f32>(out, centre / <f32>CENTRE_PIXELS, 8);
  store<f32>(out, sumTotals(totalDistance(a + chroma, b + chroma, 2 * COARSE_BYTES, 16)) / <f32>COARSE_BYTES, 12);
}

/**
 * Writes how badly three accounts fit a sketch that lies between two others: that it is their mean (a dissolve),
 * that each pixel is one or the other's (a wipe), and that each pixel is anywhere between them.
 */
export function measureBlend(before: usize, middle: usize, after: usize, out: usize): void {
  let fromMean = i16x8.splat(0);
  let fromEither = fromMean;
  let fromRange = fromMean;
  for (let at = FINE_BYTES; at < SKETCH_BYTES; at += 16) {
    const a = v128.load(before + at);
    const b = v128.load(after + at);
    const value = v128.load(middle + at);
    fromMean = addBytes(fromMean, distance(value, i8x16.avgr_u(a, b)));
    fromEither = addBytes(fromEither, i8x16.min_u(distance(value, a), distance(value, b)));
    fromRange = addBytes(fromRange, outside(value, i8x16.min_u(a, b), i8x16.max_u(a, b)));
  }
  store<f32>(out, sumTotals(fromMean) / <f32>COARSE_BYTES);
  store<f32>(out, sumTotals(fromEither) / <f32>COARSE_BYTES, 4);
  store<f32>(out, sumTotals(fromRange) / <f32>COARSE_BYTES, 8);
}
