/**
 * Writes each column's mean over the rows within `reach` of each row. `columns` is a multiple of 4, and `out` is
 * not `values`. With `squared`, it is the mean of the squares.
 */
export function movingMean(values: usize, rows: i32, columns: i32, reach: i32, squared: bool, out: usize): void {
  const stride = columns << 2;
  for (let row = 0; row < rows; row++) {
    const first = max(0, row - reach);
    const count = min(rows, row + reach + 1) - first;
    for (let column = 0; column < stride; column += 16) {
      // Summed afresh for each row: a running sum would carry the rounding of a loud passage into a quiet one.
      let total = f32x4.splat(0);
      for (let i = 0, at = values + first * stride + column; i < count; i++, at += stride) {
        const value = v128.load(at);
        total = f32x4.add(total, squared ? f32x4.mul(value, value) : value);
      }
      v128.store(out + row * stride + column, f32x4.div(total, f32x4.splat(f32(count))));
    }
  }
}

/** Takes `means` from `values`, in place. `count` is a multiple of 4. */
export function subtract(values: usize, means: usize, count: i32): void {
  for (let at = 0; at < count << 2; at += 16)
    v128.store(values + at, f32x4.sub(v128.load(values + at), v128.load(means + at)));
}

/** Divides `values` by the root of `powers` plus `floor`, in place, and limits them to ±`most`. */
export function equalise(values: usize, powers: usize, count: i32, floor: f32, most: f32): void {
  for (let at = 0; at < count << 2; at += 16) {
    const scaled = f32x4.div(v128.load(values + at), f32x4.sqrt(f32x4.add(v128.load(powers + at), f32x4.splat(floor))));
    v128.store(values + at, f32x4.pmin(f32x4.pmax(scaled, f32x4.splat(-most)), f32x4.splat(most)));
  }
}
