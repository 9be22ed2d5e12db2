/** Stores the first `count` floats of the pair of vectors, and nothing beyond them. */
function storeColumns(out: usize, low: v128, high: v128, count: i32): void {
  if (count >= 8) {
    v128.store(out, low);
    v128.store(out, high, 16);
    return;
  }
  const spill = memory.data(32, 16);
  v128.store(spill, low);
  v128.store(spill, high, 16);
  memory.copy(out, spill, count << 2);
}

/**
 * out[rows][columns] = a[rows][inner] × b[inner][columns] + bias[columns], all f32 and row by row.
 * `bias` may be 0, for none. Each sum runs in the order of `inner`, so a row's result does not depend on other rows.
 */
export function matmul(a: usize, b: usize, bias: usize, out: usize, rows: i32, inner: i32, columns: i32): void {
  const aStride = inner << 2;
  const stride = columns << 2;
  for (let row = 0; row < rows; row += 4) {
    // Rows past the end repeat the last one, which is cheaper than a second loop for them.
    const row1 = min(row + 1, rows - 1);
    const row2 = min(row + 2, rows - 1);
    const row3 = min(row + 3, rows - 1);
    const a0 = a + row * aStride;
    const a1 = a + row1 * aStride;
    const a2 = a + row2 * aStride;
    const a3 = a + row3 * aStride;
    for (let column = 0; column < columns; column += 8) {
      const left = columns - column;
      const offset = usize(column) << 2;
      // Never read more than one vector past the end of `b` or `bias`.
      const second: usize = left > 4 ? 16 : 0;
      let low0 = bias ? v128.load(bias + offset) : f32x4.splat(0);
      let high0 = bias ? v128.load(bias + offset + second) : f32x4.splat(0);
      let low1 = low0;
      let low2 = low0;
      let low3 = low0;
      let high1 = high0;
      let high2 = high0;
      let high3 = high0;
      let weights = b + offset;
      for (let k = 0; k < aStride; k += 4) {
        const low = v128.load(weights);
        const high = v128.load(weights + second);
        weights += stride;
        let value = v128.load32_splat(a0 + k);
        low0 = f32x4.add(low0, f32x4.mul(value, low));
        high0 = f32x4.add(high0, f32x4.mul(value, high));
        value = v128.load32_splat(a1 + k);
        low1 = f32x4.add(low1, f32x4.mul(value, low));
        high1 = f32x4.add(high1, f32x4.mul(value, high));
        value = v128.load32_splat(a2 + k);
        low2 = f32x4.add(low2, f32x4.mul(value, low));
        high2 = f32x4.add(high2, f32x4.mul(value, high));
        value = v128.load32_splat(a3 + k);
        low3 = f32x4.add(low3, f32x4.mul(value, low));
        high3 = f32x4.add(high3, f32x4.mul(value, high));
      }
      storeColumns(out + row * stride + offset, low0, high0, left);
      storeColumns(out + row1 * stride + offset, low1, high1, left);
      storeColumns(out + row2 * stride + offset, low2, high2, left);
      storeColumns(out + row3 * stride + offset, low3, high3, left);
    }
  }
}
