import { sumIntegerLanes, sumLanes } from "../math/vector";
import { blockSums, outside } from "./bytes";
import { COARSE_BYTES, COARSE_HEIGHT, COARSE_WIDTH, FINE_BYTES } from "./constants";
import { brightness, contrast } from "./sketch";

const REACH_X = 6;
const REACH_Y = 3;
const BLOCK_ROWS = 6;
const BLOCK_PIXELS = 8 * BLOCK_ROWS;
const BLOCKS = COARSE_BYTES / BLOCK_PIXELS;

// The second picture has a margin of repeated edge pixels, one wider than the search reaches.
const MARGIN_X = 8;
const MARGIN_Y = REACH_Y + 1;
const STRIDE = COARSE_WIDTH + 2 * MARGIN_X;
const PADDED_BYTES = STRIDE * (COARSE_HEIGHT + 2 * MARGIN_Y);
const ORIGIN = MARGIN_Y * STRIDE + MARGIN_X;

const FIRST = memory.data(STRIDE * COARSE_HEIGHT, 16);
const SECOND = memory.data(PADDED_BYTES, 16);
const LOW = memory.data(PADDED_BYTES, 16);
const HIGH = memory.data(PADDED_BYTES, 16);

/** The contrast to which both pictures are brought, and what is added to theirs so that noise is not magnified. */
const STANDARD_CONTRAST: f32 = 32;
const CONTRAST_FLOOR: f32 = 4;

/** Copies a sketch's coarse luma with a standard brightness and contrast, so that a change of light is no change. */
function standardise(sketch: usize, to: usize): void {
  const mean = brightness(sketch);
  const gain = STANDARD_CONTRAST / (contrast(sketch, mean) + CONTRAST_FLOOR);
  const offsets = i16x8.splat(<i16>nearest(mean * 64));
  const gains = i16x8.splat(<i16>nearest(gain * 512));
  for (let at = 0; at < COARSE_BYTES; at += 16) {
    const luma = v128.load(sketch + at, FINE_BYTES);
    const left = i16x8.q15mulr_sat_s(i16x8.sub(i16x8.shl(i16x8.extend_low_i8x16_u(luma), 6), offsets), gains);
    const right = i16x8.q15mulr_sat_s(i16x8.sub(i16x8.shl(i16x8.extend_high_i8x16_u(luma), 6), offsets), gains);
    const bytes = v128.xor(i8x16.narrow_i16x8_s(left, right), i8x16.splat(-128));
    v128.store(to + (at / COARSE_WIDTH) * STRIDE + (at % COARSE_WIDTH), bytes);
  }
}

function padSecond(): void {
  const top = SECOND + ORIGIN - MARGIN_X;
  const bottom = top + (COARSE_HEIGHT - 1) * STRIDE;
  for (let row = top; row <= bottom; row += STRIDE) {
    v128.store64_lane(row, v128.load8_splat(row + MARGIN_X), 0);
    v128.store64_lane(row + MARGIN_X + COARSE_WIDTH, v128.load8_splat(row + MARGIN_X + COARSE_WIDTH - 1), 0);
  }
  for (let step = STRIDE; step <= MARGIN_Y * STRIDE; step += STRIDE) {
    for (let x = 0; x < STRIDE; x += 16) {
      v128.store(top - step + x, v128.load(top + x));
      v128.store(bottom + step + x, v128.load(bottom + x));
    }
  }
}

/** The range that the second picture spans within half a pixel, so that motion need not be in whole pixels. */
function findRanges(): void {
  for (let at = STRIDE; at < PADDED_BYTES - STRIDE; at += 16) {
    const here = v128.load(SECOND + at);
    const left = v128.load(SECOND + at - 1);
    const right = v128.load(SECOND + at + 1);
    const above = v128.load(SECOND + at - STRIDE);
    const below = v128.load(SECOND + at + STRIDE);
    const least = i8x16.min_u(i8x16.min_u(i8x16.min_u(left, right), i8x16.min_u(above, below)), here);
    const most = i8x16.max_u(i8x16.max_u(i8x16.max_u(left, right), i8x16.max_u(above, below)), here);
    v128.store(LOW + at, i8x16.avgr_u(here, least));
    v128.store(HIGH + at, i8x16.avgr_u(here, most));
  }
}

function addRow(errors: v128, first: usize, second: usize, row: usize): v128 {
  const value = v128.load(first + row * STRIDE, FIRST);
  const at = second + row * STRIDE;
  return i8x16.add_sat_u(errors, outside(value, v128.load(at, LOW), v128.load(at, HIGH)));
}

/** The errors of 16 columns of a band of blocks. Each column saturates, which limits what an outlier can add. */
function columnErrors(first: usize, second: usize): v128 {
  let errors = inline.always(addRow(i8x16.splat(0), first, second, 0));
  errors = inline.always(addRow(errors, first, second, 1));
  errors = inline.always(addRow(errors, first, second, 2));
  errors = inline.always(addRow(errors, first, second, 3));
  errors = inline.always(addRow(errors, first, second, 4));
  return i16x8.extadd_pairwise_i8x16_u(inline.always(addRow(errors, first, second, 5)));
}

function bandErrors(band: i32, shift: i32): v128 {
  const first = band * BLOCK_ROWS * STRIDE;
  const second = first + ORIGIN + shift;
  return blockSums(inline.always(columnErrors(first, second)), inline.always(columnErrors(first + 16, second + 16)));
}

/**
 * Writes how two sketches differ once light is allowed for: with no motion, with the best motion of the whole picture,
 * with the best motion of each block, and in the typical block. Last comes how far the whole picture moved.
 */
export function measureMotion(a: usize, b: usize, out: usize): void {
  standardise(a, FIRST);
  standardise(b, SECOND + ORIGIN);
  padSecond();
  findRanges();
  let top = bandErrors(0, 0);
  let middle = bandErrors(1, 0);
  let bottom = bandErrors(2, 0);
  const unmoved = <f32>sumIntegerLanes(i32x4.add(i32x4.add(top, middle), bottom));
  let whole = unmoved;
  let moved = 0;
  // A still picture, the commonest kind, leaves nothing for a search to explain.
  const still = unmoved < <f32>COARSE_BYTES / 8;
  for (let y = -REACH_Y; y <= REACH_Y && !still; y++) {
    for (let x = -REACH_X; x <= REACH_X; x++) {
      const shift = y * STRIDE + x;
      const topErrors = inline.always(bandErrors(0, shift));
      const middleErrors = inline.always(bandErrors(1, shift));
      const bottomErrors = inline.always(bandErrors(2, shift));
      top = i32x4.min_s(top, topErrors);
      middle = i32x4.min_s(middle, middleErrors);
      bottom = i32x4.min_s(bottom, bottomErrors);
      const error = <f32>sumIntegerLanes(i32x4.add(i32x4.add(topErrors, middleErrors), bottomErrors));
      if (error < whole) {
        whole = error;
        moved = abs(x) + abs(y);
      }
    }
  }
  const root = (sumRoots(top) + sumRoots(middle) + sumRoots(bottom)) / <f32>BLOCKS;
  store<f32>(out, unmoved / <f32>COARSE_BYTES);
  store<f32>(out, whole / <f32>COARSE_BYTES, 4);
  store<f32>(out, <f32>sumIntegerLanes(i32x4.add(i32x4.add(top, middle), bottom)) / <f32>COARSE_BYTES, 8);
  store<f32>(out, (root * root) / <f32>BLOCK_PIXELS, 12);
  store<f32>(out, <f32>moved, 16);
}

function sumRoots(errors: v128): f32 {
  return sumLanes(f32x4.sqrt(f32x4.convert_i32x4_s(errors)));
}
