import { distance, sumIntegerLanes } from "../math/vector";

/** Writes bytes as floats. Up to three floats after them are overwritten. */
export function widenBytes(bytes: usize, count: i32, out: usize): void {
  for (let at = 0; at < count; at += 4) {
    const words = i16x8.extend_low_i8x16_u(v128.load32_zero(bytes + at));
    v128.store(out + (at << 2), f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(words)));
  }
}

/** The mean absolute difference between two runs of bytes. */
export function meanDifference(a: usize, b: usize, count: i32): f64 {
  let lanes = i32x4.splat(0);
  let at = 0;
  for (; at + 16 <= count; at += 16) {
    const gaps = distance(v128.load(a + at), v128.load(b + at));
    lanes = i32x4.add(lanes, i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(gaps)));
  }
  let total = sumIntegerLanes(lanes);
  for (; at < count; at++) total += abs(i32(load<u8>(a + at)) - i32(load<u8>(b + at)));
  return f64(total) / count;
}
