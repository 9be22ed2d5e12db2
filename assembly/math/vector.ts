export function sumLanes(v: v128): f32 {
  return f32x4.extract_lane(v, 0) + f32x4.extract_lane(v, 1) + (f32x4.extract_lane(v, 2) + f32x4.extract_lane(v, 3));
}

/** total + a × b, rounded twice: a fused multiply-add would differ between processors. */
export function multiplyAdd(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b));
}

export function dot(a: usize, b: usize, count: i32): f32 {
  const bytes = usize(count) << 2;
  let even = f32x4.splat(0);
  let odd = f32x4.splat(0);
  let at: usize = 0;
  for (; at + 32 <= bytes; at += 32) {
    even = multiplyAdd(even, v128.load(a + at), v128.load(b + at));
    odd = multiplyAdd(odd, v128.load(a + at, 16), v128.load(b + at, 16));
  }
  let total = sumLanes(f32x4.add(even, odd));
  for (; at < bytes; at += 4) total += load<f32>(a + at) * load<f32>(b + at);
  return total;
}

/** e to the x, for x of zero or less, to about one part in a million. */
export function decay(x: v128): v128 {
  const exponent = f32x4.mul(f32x4.pmax(x, f32x4.splat(-80)), f32x4.splat(Mathf.LOG2E));
  const whole = f32x4.nearest(exponent);
  const rest = f32x4.mul(f32x4.sub(exponent, whole), f32x4.splat(Mathf.LN2));
  let series = multiplyAdd(f32x4.splat(1.0 / 120), rest, f32x4.splat(1.0 / 720));
  series = multiplyAdd(f32x4.splat(1.0 / 24), rest, series);
  series = multiplyAdd(f32x4.splat(1.0 / 6), rest, series);
  series = multiplyAdd(f32x4.splat(0.5), rest, series);
  series = multiplyAdd(f32x4.splat(1), rest, series);
  series = multiplyAdd(f32x4.splat(1), rest, series);
  return i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(whole), 23));
}

export function sumIntegerLanes(v: v128): i32 {
  return i32x4.extract_lane(v, 0) + i32x4.extract_lane(v, 1) + i32x4.extract_lane(v, 2) + i32x4.extract_lane(v, 3);
}

/** How far apart each pair of bytes lies. */
export function distance(a: v128, b: v128): v128 {
  return v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a));
}
