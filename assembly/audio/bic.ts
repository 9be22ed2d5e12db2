// A frame is widened to `width` values (a multiple of four): a one, its dimensions, then zeros. The sum of such frames'
// outer products holds their count, sums and products, and its determinant is that of their covariance.
// Only the 4 × 4 tiles on and below the diagonal are kept.
import { multiplyAdd } from "../math/vector";
import { logLanes, storeTransposed } from "./lanes";

function momentBytes(width: i32): usize {
  return <usize>width * (width + 4) * 2;
}

/** Widens `count` frames. Taking `origin` from each keeps the sums small, and so exact enough in 32 bits. */
function widen(frames: usize, count: i32, dimensions: i32, width: i32, origin: usize, out: usize): void {
  const bytes = <usize>dimensions * 4;
  for (let i = 0; i < count; i++, frames += bytes, out += width * 4) {
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(out + at, f32x4.sub(v128.load(frames + at), v128.load(origin + at)), 4);
    }
    v128.store(out + bytes, f32x4.splat(0), 4);
    store<f32>(out, 1);
  }
}

/** Writes `blocks` + 1 running sums of moments: of no block, of the first, and so on. `scratch` holds a wide block. */
export function accumulateMoments(
  frames: usize,
  blocks: i32,
  blockFrames: i32,
  dimensions: i32,
  scratch: usize,
  out: usize,
): void {
  const width = (dimensions + 4) & ~3;
  const rowBytes = <usize>width * 4;
  const scratchEnd = scratch + rowBytes * blockFrames;
  const bytes = momentBytes(width);
  memory.fill(out, 0, bytes);
  for (let block = 0; block < blocks; block++) {
    widen(frames + block * blockFrames * dimensions * 4, blockFrames, dimensions, width, frames, scratch);
    for (let down: usize = 0; down < rowBytes; down += 16) {
      for (let across: usize = 0; across <= down; across += 16, out += 64) {
        let first = v128.load(out);
        let second = v128.load(out, 16);
        let third = v128.load(out, 32);
        let fourth = v128.load(out, 48);
        for (let frame = scratch; frame < scratchEnd; frame += rowBytes) {
          const values = v128.load(frame + across);
          const factors = frame + down;
          first = multiplyAdd(first, values, v128.load32_splat(factors));
          second = multiplyAdd(second, values, v128.load32_splat(factors, 4));
          third = multiplyAdd(third, values, v128.load32_splat(factors, 8));
          fourth = multiplyAdd(fourth, values, v128.load32_splat(factors, 12));
        }
        v128.store(out + bytes, first);
        v128.store(out + bytes, second, 16);
        v128.store(out + bytes, third, 32);
        v128.store(out + bytes, fourth, 48);
      }
    }
  }
}

function difference(at: usize, later: usize): v128 {
  return f32x4.sub(v128.load(at + later), v128.load(at));
}

/** Puts the moments of four successive windows, `later` bytes long, in the lanes of a matrix stored by columns. */
function gatherWindows(sums: usize, width: i32, later: usize, matrix: usize): void {
  const bytes = momentBytes(width);
  for (let down = 0; down < width; down += 4) {
    for (let across = 0; across <= down; across += 4) {
      for (let row = down; row < down + 4; row++, sums += 16) {
        const a = difference(sums, later);
        const b = difference(sums + bytes, later);
        const c = difference(sums + 2 * bytes, later);
        const d = difference(sums + 3 * bytes, later);
        inline.always(storeTransposed(a, b, c, d, matrix + (across * width + row) * 16, width * 16));
      }
    }
  }
}

/** The log determinant of the first `size` rows and columns, times `scale`, by Cholesky's factors, in place. */
function logDeterminant(matrix: usize, size: i32, width: i32, ridge: v128, scale: v128): v128 {
  const stride = <usize>width * 16;
  let total = f32x4.splat(0);
  for (let j = 0; j < size; j++) {
    const column = matrix + stride * j;
    let shrink = total;
    for (let down = <usize>(j & ~3) * 16; down < stride; down += 64) {
      const at = column + down;
      let first = v128.load(at);
      let second = v128.load(at, 16);
      let third = v128.load(at, 32);
      let fourth = v128.load(at, 48);
      for (let earlier = matrix; earlier < column; earlier += stride) {
        const factor = v128.load(earlier + j * 16);
        const from = earlier + down;
        first = f32x4.sub(first, f32x4.mul(factor, v128.load(from)));
        second = f32x4.sub(second, f32x4.mul(factor, v128.load(from, 16)));
        third = f32x4.sub(third, f32x4.mul(factor, v128.load(from, 32)));
        fourth = f32x4.sub(fourth, f32x4.mul(factor, v128.load(from, 48)));
      }
      if (down <= <usize>j * 16) {
        const diagonal = j & 2 ? (j & 1 ? fourth : third) : j & 1 ? second : first;
        const pivot = f32x4.pmax(ridge, f32x4.add(diagonal, j === 0 ? f32x4.splat(0) : ridge));
        shrink = f32x4.div(f32x4.splat(1), f32x4.sqrt(pivot));
        total = f32x4.add(total, logLanes(f32x4.mul(pivot, scale)));
      }
      v128.store(at, f32x4.mul(first, shrink));
      v128.store(at, f32x4.mul(second, shrink), 16);
      v128.store(at, f32x4.mul(third, shrink), 32);
      v128.store(at, f32x4.mul(fourth, shrink), 48);
    }
  }
  return total;
}

/**
 * Writes the log determinant of the covariance, with `ridge` added to its diagonal, of each of `count` windows of
 * `span` blocks. `sums` and `out` have room for three windows more, and `scratch` for width × width vectors.
 */
export function windowLogDeterminants(
  sums: usize,
  count: i32,
  span: i32,
  blockFrames: i32,
  dimensions: i32,
  ridge: f32,
  scratch: usize,
  out: usize,
): void {
  const width = (dimensions + 4) & ~3;
  const bytes = momentBytes(width);
  const frames = <f32>(span * blockFrames);
  for (let first = 0; first < count; first += 4) {
    gatherWindows(sums + bytes * first, width, bytes * span, scratch);
    const logs = logDeterminant(scratch, dimensions + 1, width, f32x4.splat(ridge * frames), f32x4.splat(1 / frames));
    v128.store(out + first * 4, logs);
  }
}
