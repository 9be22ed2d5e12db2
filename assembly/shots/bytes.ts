import { sumIntegerLanes } from "../math/vector";

/** How far each byte lies outside its range. */
export function outside(value: v128, low: v128, high: v128): v128 {
  return v128.or(i8x16.sub_sat_u(value, high), i8x16.sub_sat_u(low, value));
}

/** Adds 16 bytes to eight 16-bit totals, which can take 128 such vectors. */
export function addBytes(totals: v128, bytes: v128): v128 {
  return i16x8.add(totals, i16x8.extadd_pairwise_i8x16_u(bytes));
}

export function sumTotals(totals: v128): f32 {
  return <f32>sumIntegerLanes(i32x4.extadd_pairwise_i16x8_u(totals));
}

/** Two vectors of totals, each under 8192, as the sums of four blocks that are 8 pixels wide. */
export function blockSums(left: v128, right: v128): v128 {
  const halves = i16x8.narrow_i32x4_u(i32x4.extadd_pairwise_i16x8_u(left), i32x4.extadd_pairwise_i16x8_u(right));
  return i32x4.extadd_pairwise_i16x8_u(halves);
}
