import { multiplyAdd } from "../math/vector";
import { powerSpectrum } from "./fft";
import { logLanes, storeTransposed } from "./lanes";

/** Windows up to four frames, `hop` bytes apart, into the lanes of `size` vectors. Spare lanes repeat the last. */
function gatherFrames(first: usize, hop: usize, frames: i32, size: i32, window: usize, out: usize): void {
  const second = first + hop * min(1, frames - 1);
  const third = first + hop * min(2, frames - 1);
  const fourth = first + hop * min(3, frames - 1);
  for (let at: usize = 0; at < <usize>size * 4; at += 16, out += 64) {
    const weights = v128.load(window + at);
    const a = f32x4.mul(v128.load(first + at), weights);
    const b = f32x4.mul(v128.load(second + at), weights);
    const c = f32x4.mul(v128.load(third + at), weights);
    const d = f32x4.mul(v128.load(fourth + at), weights);
    inline.always(storeTransposed(a, b, c, d, out, 16));
  }
}

/** Sums the power under each triangle of `bands` + 2 edge bins, and returns the sum of them all. */
function sumBands(power: usize, edges: usize, bands: i32, out: usize): v128 {
  let total = f32x4.splat(0);
  let risen = total;
  for (let gap = 0; gap <= bands; gap++) {
    const start = load<i32>(edges + gap * 4);
    const end = load<i32>(edges + gap * 4, 4);
    // Between two edges one triangle falls as the next rises. A sum of running sums weights bins by their place.
    let plain = f32x4.splat(0);
    let falling = plain;
    for (let bin = start; bin < end; bin++) {
      plain = f32x4.add(plain, v128.load(power + bin * 16));
      falling = f32x4.add(falling, plain);
    }
    falling = f32x4.div(falling, f32x4.splat(<f32>max(1, end - start)));
    if (gap > 0) {
      const band = f32x4.add(risen, falling);
      v128.store(out + (gap - 1) * 16, band);
      total = f32x4.add(total, band);
    }
    risen = f32x4.pmax(f32x4.splat(0), f32x4.sub(plain, falling));
  }
  return total;
}

function scatterLanes(values: v128, lanes: i32, out: usize, stride: usize): void {
  v128.store32_lane(out, values, 0);
  if (lanes > 1) v128.store32_lane(out + stride, values, 1);
  if (lanes > 2) v128.store32_lane(out + 2 * stride, values, 2);
  if (lanes > 3) v128.store32_lane(out + 3 * stride, values, 3);
}

/**
 * Writes `coefficients` cepstral coefficients and one log energy for each frame of `size` samples, a power of two.
 * `tables` holds the window (size floats, halved), twiddles (2 × size), bit-reversed order (size / 2 integers), band
 * edges (bands + 2 integers) and cosines (coefficients × bands). `scratch` has room for 2 × size + bands vectors.
 */
export function mfcc(
  samples: usize,
  frames: i32,
  hop: i32,
  size: i32,
  bands: i32,
  coefficients: i32,
  floor: f32,
  relativeFloor: f32,
  tables: usize,
  scratch: usize,
  cepstra: usize,
  energies: usize,
): void {
  const twiddles = tables + size * 4;
  const order = twiddles + size * 8;
  const edges = order + size * 2;
  const cosines = edges + (bands + 2) * 4;
  const power = scratch + size * 16;
  const levels = power + size * 16;
  const levelsEnd = levels + bands * 16;
  for (let frame = 0; frame < frames; frame += 4) {
    const lanes = min(4, frames - frame);
    gatherFrames(samples + <usize>frame * hop * 4, hop * 4, lanes, size, tables, scratch);
    powerSpectrum(scratch, size, twiddles, order, power);
    const total = sumBands(power, edges, bands, levels);
    scatterLanes(logLanes(f32x4.add(total, f32x4.splat(floor))), lanes, energies + frame * 4, 4);
    const least = multiplyAdd(f32x4.splat(floor), total, f32x4.splat(relativeFloor));
    for (let at = levels; at < levelsEnd; at += 16) v128.store(at, logLanes(f32x4.add(v128.load(at), least)));
    for (let index = 0, cosine = cosines; index < coefficients; index++) {
      let sum = f32x4.splat(0);
      for (let at = levels; at < levelsEnd; at += 16, cosine += 4) {
        sum = multiplyAdd(sum, v128.load(at), v128.load32_splat(cosine));
      }
      scatterLanes(sum, lanes, cepstra + (frame * coefficients + index) * 4, coefficients * 4);
    }
  }
}
