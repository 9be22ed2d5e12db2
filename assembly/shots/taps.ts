/**
 * Completes a residual convolution along time. Each row of `taps` holds what one row of `inputs` gives as the earlier,
 * the middle and the later of three rows `distance` apart. The results overwrite `taps`, from its start.
 * `channels` is a multiple of 4.
 */
export function addTaps(inputs: usize, taps: usize, rows: i32, channels: i32, distance: i32): void {
  const width = channels << 2;
  const nextTap = (3 * distance + 1) * width;
  for (let row = 0; row < rows; row++) {
    for (let x = 0; x < width; x += 16) {
      const tap = taps + 3 * row * width + x;
      const sum = f32x4.add(f32x4.add(v128.load(tap), v128.load(tap + nextTap)), v128.load(tap + 2 * nextTap));
      const input = v128.load(inputs + (row + distance) * width + x);
      v128.store(taps + row * width + x, f32x4.add(input, f32x4.pmax(sum, f32x4.splat(0))));
    }
  }
}
