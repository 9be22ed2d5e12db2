import { distance, sumIntegerLanes } from "../math/vector";
import { addBytes, sumTotals } from "./bytes";
import { COARSE_BYTES, COARSE_HEIGHT, COARSE_WIDTH, FINE_BYTES, FINE_HEIGHT, FINE_WIDTH } from "./constants";

/** Writes the sketch of a 128×72 I420 thumbnail. */
export function makeSketch(thumbnail: usize, sketch: usize): void {
  halve(thumbnail, sketch, FINE_WIDTH, FINE_HEIGHT);
  halve(sketch, sketch + FINE_BYTES, COARSE_WIDTH, COARSE_HEIGHT);
  halve(thumbnail + 4 * FINE_BYTES, sketch + FINE_BYTES + COARSE_BYTES, COARSE_WIDTH, 2 * COARSE_HEIGHT);
}

/** Averages squares of four pixels into a plane of the given size. */
function halve(from: usize, to: usize, width: i32, height: i32): void {
  const rounding = i16x8.splat(2);
  for (let row = 0; row < height; row++) {
    for (let x = 0; x < width; x += 16) {
      const top = from + 4 * row * width + 2 * x;
      const bottom = top + 2 * width;
      const left = addBytes(addBytes(rounding, v128.load(top)), v128.load(bottom));
      const right = addBytes(addBytes(rounding, v128.load(top, 16)), v128.load(bottom, 16));
      v128.store(to + row * width + x, i8x16.narrow_i16x8_u(i16x8.shr_u(left, 2), i16x8.shr_u(right, 2)));
    }
  }
}

export function brightness(sketch: usize): f32 {
  let totals = i16x8.splat(0);
  for (let at = 0; at < COARSE_BYTES; at += 16) totals = addBytes(totals, v128.load(sketch + at, FINE_BYTES));
  return sumTotals(totals) / <f32>COARSE_BYTES;
}

/** The mean distance of luma from its mean. */
export function contrast(sketch: usize, mean: f32): f32 {
  const middle = i8x16.splat(<i8>nearest(mean));
  let totals = i16x8.splat(0);
  for (let at = 0; at < COARSE_BYTES; at += 16) {
    totals = addBytes(totals, distance(v128.load(sketch + at, FINE_BYTES), middle));
  }
  return sumTotals(totals) / <f32>COARSE_BYTES;
}

/**
 * Writes how a sketch looks: its brightness, its contrast, its detail, and its strongest upright seam.
 * Contrast and detail sag within a dissolve, and a seam crosses the picture in a wipe or a push.
 */
export function measureLook(sketch: usize, out: usize): void {
  const mean = brightness(sketch);
  let edges = i32x4.splat(0);
  let seams = i16x8.splat(0);
  for (let x = 0; x < FINE_WIDTH; x += 16) {
    const left = sketch + min(x, FINE_WIDTH - 18);
    let totals = i16x8.splat(0);
    let longEdges = i8x16.splat(0);
    for (let at = left; at < left + FINE_BYTES; at += FINE_WIDTH) {
      const here = v128.load(at);
      totals = addBytes(totals, distance(here, v128.load(at, 1)));
      // Each row gives at most 7, so that a long edge beats a short, strong one.
      const step = i8x16.shr_u(distance(here, v128.load(at, 2)), 2);
      longEdges = i8x16.add(longEdges, i8x16.min_u(step, i8x16.splat(7)));
    }
    edges = i32x4.add(edges, i32x4.extadd_pairwise_i16x8_u(totals));
    seams = i8x16.max_u(seams, longEdges);
  }
  v128.store(out, seams);
  let seam: i32 = 0;
  for (let lane = 0; lane < 16; lane++) seam = max<i32>(seam, load<u8>(out + lane));
  store<f32>(out, max<f32>(0, mean - 15));
  store<f32>(out, contrast(sketch, mean), 4);
  store<f32>(out, <f32>sumIntegerLanes(edges) / <f32>FINE_BYTES, 8);
  store<f32>(out, (7 * <f32>FINE_HEIGHT - <f32>seam) / 8, 12);
}
