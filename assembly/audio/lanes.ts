export function sumLanes(v: v128): f32 {
  const pairs = f32x4.add(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function addProduct(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b));
}

/** The natural logarithm of four positive, normal numbers, to about seven digits. */
export function logLanes(x: v128): v128 {
  // x = m × 2^e with m between √½ and √2, where the series for 2 artanh((m - 1) / (m + 1)) converges fast.
  const exponent = i32x4.shr_s(i32x4.sub(x, i32x4.splat(0x3f3504f3)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const one = f32x4.splat(1);
  const z = f32x4.div(f32x4.sub(mantissa, one), f32x4.add(mantissa, one));
  const square = f32x4.mul(z, z);
  let series = addProduct(f32x4.splat(0.4), square, f32x4.splat(2.0 / 7.0));
  series = addProduct(f32x4.splat(2.0 / 3.0), square, series);
  series = addProduct(f32x4.splat(2), square, series);
  return addProduct(f32x4.mul(z, series), f32x4.convert_i32x4_s(exponent), f32x4.splat(Mathf.LN2));
}
