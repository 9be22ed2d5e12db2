import { multiplyAdd } from "../math/vector";

/** Stores lane n of all four vectors as one vector, `n × stride` bytes after `out`. */
export function storeTransposed(a: v128, b: v128, c: v128, d: v128, out: usize, stride: usize): void {
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(out, v128.shuffle<f64>(lowAB, lowCD, 0, 2));
  v128.store(out + stride, v128.shuffle<f64>(lowAB, lowCD, 1, 3));
  v128.store(out + 2 * stride, v128.shuffle<f64>(highAB, highCD, 0, 2));
  v128.store(out + 3 * stride, v128.shuffle<f64>(highAB, highCD, 1, 3));
}

/** The natural logarithm of four positive, normal numbers, to about seven digits. */
export function logLanes(x: v128): v128 {
  // x = m × 2^e with m between √½ and √2, where the series for 2 artanh((m - 1) / (m + 1)) converges fast.
  const exponent = i32x4.shr_s(i32x4.sub(x, i32x4.splat(0x3f3504f3)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const one = f32x4.splat(1);
  const z = f32x4.div(f32x4.sub(mantissa, one), f32x4.add(mantissa, one));
  const square = f32x4.mul(z, z);
  let series = multiplyAdd(f32x4.splat(0.4), square, f32x4.splat(2.0 / 7.0));
  series = multiplyAdd(f32x4.splat(2.0 / 3.0), square, series);
  series = multiplyAdd(f32x4.splat(2), square, series);
  return multiplyAdd(f32x4.mul(z, series), f32x4.convert_i32x4_s(exponent), f32x4.splat(Mathf.LN2));
}
