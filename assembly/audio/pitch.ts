import { multiplyAdd } from "../math/vector";

const LAGS = 64;
/** Every multiple of a period repeats as well as the period does, so a longer lag must do this much better. */
const COST_PER_LAG: f32 = 0.004;

/** Normalised correlations of `length` samples with the same `lag` to `lag` + 7 later, about a fixed centre. */
function correlateEight(start: usize, length: i32, lag: i32, squares: usize, out: usize): void {
  const shift = <usize>((LAGS - lag) >> 1) * 4;
  const first = start + shift;
  const lagBytes = <usize>lag * 4;
  let near = f32x4.splat(0);
  let far = near;
  let nearOdd = near;
  let farOdd = near;
  for (let at = first; at < first + length * 4; at += 8) {
    const even = v128.load32_splat(at);
    const odd = v128.load32_splat(at, 4);
    near = multiplyAdd(near, even, v128.load(at + lagBytes));
    far = multiplyAdd(far, even, v128.load(at + lagBytes, 16));
    nearOdd = multiplyAdd(nearOdd, odd, v128.load(at + lagBytes, 4));
    farOdd = multiplyAdd(farOdd, odd, v128.load(at + lagBytes, 20));
  }
  const sums = squares + shift;
  const own = f32x4.splat(load<f32>(sums + length * 4) - load<f32>(sums) + <f32>1e-18);
  for (let half: usize = 0; half < 32; half += 16) {
    const later = f32x4.sub(v128.load(sums + lagBytes + half + length * 4), v128.load(sums + lagBytes + half));
    const product = half === 0 ? f32x4.add(near, nearOdd) : f32x4.add(far, farOdd);
    v128.store(out + lagBytes + half, f32x4.div(f32x4.add(product, product), f32x4.add(own, later)));
  }
}

/**
 * Writes, for each frame of `length` (even) + 72 samples, the period in samples (9 to 62) at which it best repeats, and
 * how well, from 0 to 1. `scratch` has room for `length` + 140 floats.
 */
export function estimatePitch(samples: usize, frames: i32, hop: i32, length: i32, scratch: usize, out: usize): void {
  const squares = scratch + LAGS * 4;
  for (let frame = 0; frame < frames; frame++, samples += hop * 4, out += 8) {
    let running: f32 = 0;
    for (let i = 0; i < length + LAGS + 8; i++) {
      store<f32>(squares + i * 4, running);
      running += load<f32>(samples + i * 4) * load<f32>(samples + i * 4);
    }
    for (let lag = 8; lag < LAGS; lag += 8) correlateEight(samples, length, lag, squares, scratch);
    let period: f32 = <f32>LAGS / 2;
    let strength: f32 = 0;
    for (let lag = 9; lag < LAGS - 1; lag++) {
      const before = load<f32>(scratch + lag * 4 - 4);
      const here = load<f32>(scratch + lag * 4);
      const after = load<f32>(scratch + lag * 4, 4);
      if (here <= before || here < after) continue;
      const shift = (<f32>0.5 * (after - before)) / (here - before + (here - after));
      const peak = here + <f32>0.25 * (after - before) * shift;
      if (peak > 0 && peak - COST_PER_LAG * <f32>lag > strength - COST_PER_LAG * period) {
        period = <f32>lag + shift;
        strength = peak;
      }
    }
    store<f32>(out, period);
    store<f32>(out, min(strength, 1), 4);
  }
}
