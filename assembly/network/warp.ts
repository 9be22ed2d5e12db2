/** The top seven bits of each 16.16 position's fraction. */
function fraction(position: v128): v128 {
  return i32x4.shr_u(i32x4.shl(position, 16), 25);
}

/**
 * Samples a turned and scaled grid from a plane of bytes, bilinear, repeating the plane's edges. The first sample is
 * at (startX, startY), and (stepX, stepY) leads to the next in its row, all in 16.16 fixed point. `outWidth` is 4 or more.
 */
export function warpPlane(
  plane: usize,
  width: i32,
  height: i32,
  out: usize,
  outWidth: i32,
  outHeight: i32,
  startX: i32,
  startY: i32,
  stepX: i32,
  stepY: i32,
): void {
  const zero = i32x4.splat(0);
  const lastX = i32x4.splat(((width - 1) << 16) - 1);
  const lastY = i32x4.splat(((height - 1) << 16) - 1);
  const laneX = i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(stepX));
  const laneY = i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(stepY));
  const below = height > 1 ? plane + width : plane;
  for (let row = 0; row < outHeight; row++) {
    for (let group = 0; group < outWidth; group += 4) {
      const column = min(group, outWidth - 4);
      let x = i32x4.add(i32x4.splat(startX + column * stepX - row * stepY), laneX);
      let y = i32x4.add(i32x4.splat(startY + column * stepY + row * stepX), laneY);
      x = i32x4.max_s(i32x4.min_s(x, lastX), zero);
      y = i32x4.max_s(i32x4.min_s(y, lastY), zero);
      const offsets = i32x4.add(i32x4.mul(i32x4.shr_u(y, 16), i32x4.splat(width)), i32x4.shr_u(x, 16));
      const at0 = i32x4.extract_lane(offsets, 0);
      const at1 = i32x4.extract_lane(offsets, 1);
      const at2 = i32x4.extract_lane(offsets, 2);
      const at3 = i32x4.extract_lane(offsets, 3);
      let upper = v128.load16_lane(plane + at1, v128.load32_zero(plane + at0), 1);
      upper = i16x8.extend_low_i8x16_u(v128.load16_lane(plane + at3, v128.load16_lane(plane + at2, upper, 2), 3));
      let lower = v128.load16_lane(below + at1, v128.load32_zero(below + at0), 1);
      lower = i16x8.extend_low_i8x16_u(v128.load16_lane(below + at3, v128.load16_lane(below + at2, lower, 2), 3));

      const down = fraction(y);
      const across = fraction(x);
      const rise = i16x8.mul(i16x8.sub(lower, upper), v128.or(down, i32x4.shl(down, 16)));
      const shares = v128.or(i32x4.sub(i32x4.splat(128), across), i32x4.shl(across, 16));
      const total = i32x4.dot_i16x8_s(i16x8.add(i16x8.shl(upper, 7), rise), shares);
      const levels = i32x4.shr_u(i32x4.add(total, i32x4.splat(1 << 13)), 14);
      const words = i16x8.narrow_i32x4_s(levels, levels);
      v128.store32_lane(out + row * outWidth + column, i8x16.narrow_i16x8_u(words, words), 0);
    }
  }
}
