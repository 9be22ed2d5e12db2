import { dot } from "../math/vector";

/** Below this variance a series is constant but for rounding, and correlates with nothing. */
const FLAT: f64 = 1e-9;

/** Scales each series (of `length` values, `stride` values apart) to zero mean and unit norm, packed into `out`. */
export function unitSeries(series: usize, count: i32, stride: i32, length: i32, out: usize): void {
  const bytes = usize(length) << 2;
  for (let i = 0; i < count; i++, series += usize(stride) << 2, out += bytes) {
    let total: f64 = 0;
    for (let at: usize = 0; at < bytes; at += 4) total += load<f32>(series + at);
    const mean = f32(total / length);
    for (let at: usize = 0; at < bytes; at += 4) store<f32>(out + at, load<f32>(series + at) - mean);
    const energy = dot(out, out, length);
    const scale: f32 = energy > FLAT * length * mean * mean && energy > 0 ? 1 / Mathf.sqrt(energy) : 0;
    for (let at: usize = 0; at < bytes; at += 4) store<f32>(out + at, load<f32>(out + at) * scale);
  }
}
