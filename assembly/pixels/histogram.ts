import {
  BLUE_BITS,
  BLUE_FROM_U,
  CHROMA_ZERO,
  GREEN_BITS,
  GREEN_FROM_U,
  GREEN_FROM_V,
  HISTOGRAM_BINS,
  LUMA_BLACK,
  LUMA_GAIN,
  RED_BITS,
  RED_FROM_V,
  RGB_SHIFT,
} from "./constants";

const TABLE_BYTES = HISTOGRAM_BINS * 4;
const RUN_PIXELS = 512;
/** Rounds to nearest, and takes black to zero. */
const OFFSET = (1 << (RGB_SHIFT - 1)) - LUMA_GAIN * LUMA_BLACK;

// Neighbours mostly share a bin, and one counter would make each wait for the last, so four tables take turns.
// They are a cache line further apart than their size, to keep a bin's four counters from aliasing.
const TABLE_STRIDE = TABLE_BYTES + 64;
const TABLES = memory.data(4 * TABLE_STRIDE, 16);
const RUN_BINS = memory.data(2 * RUN_PIXELS, 16);

/** Writes the RGB histogram of each I420 picture, as HISTOGRAM_BINS 32-bit counts. */
export function histograms(pictures: usize, width: i32, height: i32, count: i32, out: usize): void {
  const area = width * height;
  for (let picture = 0; picture < count; picture++) {
    const y = pictures + picture * (area + (area >> 1));
    memory.fill(TABLES, 0, 4 * TABLE_STRIDE);
    for (let row = 0; row < height; row += 2) {
      for (let x = 0; x < width; x += RUN_PIXELS) {
        const u = y + area + ((row * width) >> 2) + (x >> 1);
        const pixels = min(RUN_PIXELS, width - x);
        findBins(y + row * width + x, width, u, u + (area >> 2), pixels);
        countBins(pixels);
      }
    }
    addTables(out + picture * TABLE_BYTES);
  }
}

/** Fills RUN_BINS for a run of the two rows that share one row of chroma. */
function findBins(y: usize, width: i32, u: usize, v: usize, pixels: i32): void {
  const zero = i16x8.splat(<i16>CHROMA_ZERO);
  const offset = i16x8.splat(<i16>OFFSET);
  for (let x = 0; x < pixels; x += 16) {
    const cb = i16x8.sub(v128.load8x8_u(u + (x >> 1)), zero);
    const cr = i16x8.sub(v128.load8x8_u(v + (x >> 1)), zero);
    const red = i16x8.add(offset, times(cr, RED_FROM_V));
    const green = i16x8.add(offset, i16x8.add(times(cb, GREEN_FROM_U), times(cr, GREEN_FROM_V)));
    const blue = i16x8.add(offset, times(cb, BLUE_FROM_U));
    v128.store(RUN_BINS + x, inline.always(binsOf(v128.load(y + x), red, green, blue)));
    v128.store(RUN_BINS + RUN_PIXELS + x, inline.always(binsOf(v128.load(y + width + x), red, green, blue)));
  }
}

function times(values: v128, factor: i32): v128 {
  return i16x8.mul(values, i16x8.splat(<i16>factor));
}

/** The bins of 16 pixels, from their luma and what each pair's chroma adds to each channel. */
function binsOf(luma: v128, red: v128, green: v128, blue: v128): v128 {
  const even = times(v128.and(luma, i16x8.splat(0xff)), LUMA_GAIN);
  const odd = times(i16x8.shr_u(luma, 8), LUMA_GAIN);
  const r = i16x8.shl(inline.always(levels(even, odd, red, RED_BITS)), GREEN_BITS + BLUE_BITS);
  const g = i16x8.shl(inline.always(levels(even, odd, green, GREEN_BITS)), BLUE_BITS);
  const bins = v128.or(v128.or(r, g), inline.always(levels(even, odd, blue, BLUE_BITS)));
  return i8x16.shuffle(bins, bins, 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
}

/** One channel's top bits: the even pixels, then the odd. */
function levels(even: v128, odd: v128, chroma: v128, bits: i32): v128 {
  const shift = RGB_SHIFT + 8 - bits;
  const unclamped = i8x16.narrow_i16x8_u(
    i16x8.shr_s(i16x8.add_sat_s(even, chroma), shift),
    i16x8.shr_s(i16x8.add_sat_s(odd, chroma), shift),
  );
  const top = (1 << bits) - 1;
  return i8x16.min_u(unclamped, i8x16.splat(<i8>top));
}

function countBins(pixels: i32): void {
  let at = RUN_BINS;
  const end = RUN_BINS + pixels;
  for (; at + 8 <= end; at += 8) {
    inline.always(countSquare(at, 0));
    inline.always(countSquare(at, 2));
    inline.always(countSquare(at, 4));
    inline.always(countSquare(at, 6));
  }
  for (; at < end; at += 2) inline.always(countSquare(at, 0));
}

/** Counts a square of four pixels, one in each table. */
function countSquare(at: usize, x: usize): void {
  const a = (<usize>load<u8>(at + x)) << 2;
  store<i32>(a, load<i32>(a, TABLES) + 1, TABLES);
  const b = (<usize>load<u8>(at + x, 1)) << 2;
  store<i32>(b, load<i32>(b, TABLES + TABLE_STRIDE) + 1, TABLES + TABLE_STRIDE);
  const c = (<usize>load<u8>(at + x, RUN_PIXELS)) << 2;
  store<i32>(c, load<i32>(c, TABLES + 2 * TABLE_STRIDE) + 1, TABLES + 2 * TABLE_STRIDE);
  const d = (<usize>load<u8>(at + x, RUN_PIXELS + 1)) << 2;
  store<i32>(d, load<i32>(d, TABLES + 3 * TABLE_STRIDE) + 1, TABLES + 3 * TABLE_STRIDE);
}

function addTables(out: usize): void {
  for (let at = 0; at < TABLE_BYTES; at += 16) {
    let total = v128.load(TABLES + at);
    for (let table = 1; table < 4; table++) total = i32x4.add(total, v128.load(TABLES + table * TABLE_STRIDE + at));
    v128.store(out + at, total);
  }
}
