import { dot, sumLanes } from "../math/vector";

/** Below this variance a series is constant but for rounding, and correlates with nothing. */
const FLAT: f32 = 1e-9;

function total(values: usize, bytes: usize): f32 {
  let lanes = f32x4.splat(0);
  let at: usize = 0;
  for (; at + 16 <= bytes; at += 16) lanes = f32x4.add(lanes, v128.load(values + at));
  let result = sumLanes(lanes);
  for (; at < bytes; at += 4) result += load<f32>(values + at);
  return result;
}

/** Writes (value - centre) × scale for each value. */
function rescale(values: usize, bytes: usize, centre: f32, scale: f32, out: usize): void {
  let at: usize = 0;
  for (; at + 16 <= bytes; at += 16) {
    v128.store(out + at, f32x4.mul(f32x4.sub(v128.load(values + at), f32x4.splat(centre)), f32x4.splat(scale)));
  }
  for (; at < bytes; at += 4) store<f32>(out + at, (load<f32>(values + at) - centre) * scale);
}

/** Scales each series (of `length` values, `stride` values apart) to zero mean and unit norm, packed into `out`. */
export function unitSeries(series: usize, count: i32, stride: i32, length: i32, out: usize): void {
  const bytes = usize(length) << 2;
  for (let i = 0; i < count; i++, series += usize(stride) << 2, out += bytes) {
    const mean = total(series, bytes) / f32(length);
    rescale(series, bytes, mean, 1, out);
    const energy = dot(out, out, length);
    rescale(out, bytes, 0, energy > FLAT * f32(length) * mean * mean ? 1 / Mathf.sqrt(energy) : 0, out);
  }
}
