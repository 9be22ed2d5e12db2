/** The greatest of each 2×2 block. Both sides are even. */
export function maxPool(input: usize, out: usize, width: i32, height: i32, channels: i32): void {
  const pixel = channels << 1;
  const row = width * pixel;
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2) {
      const corner = input + y * row + x * pixel;
      for (let at = corner; at < corner + pixel; at += 16) {
        const upper = i16x8.max_s(v128.load(at), v128.load(at + pixel));
        v128.store(out, i16x8.max_s(upper, i16x8.max_s(v128.load(at + row), v128.load(at + row + pixel))));
        out += 16;
      }
    }
  }
}

/** A quarter of the way from `near` to `far`. */
function blend(near: v128, far: v128): v128 {
  return i16x8.add(near, i16x8.shr_s(i16x8.add_sat_s(i16x8.sub(far, near), i16x8.splat(2)), 2));
}

/** The input pixel that is second nearest to this output pixel. */
function fartherPixel(position: i32, count: i32): i32 {
  return min(max((position >> 1) + 2 * (position & 1) - 1, 0), count - 1);
}

/** out = base + the input at twice its size, bilinear. The input is not negative. */
export function upsampleAdd(input: usize, base: usize, out: usize, width: i32, height: i32, channels: i32): void {
  const pixel = channels << 1;
  for (let y = 0; y < 2 * height; y++) {
    const nearRow = input + (y >> 1) * width * pixel;
    const farRow = input + fartherPixel(y, height) * width * pixel;
    for (let x = 0; x < 2 * width; x++) {
      const near = (x >> 1) * pixel;
      const far = fartherPixel(x, width) * pixel;
      for (let channel = 0; channel < pixel; channel += 16) {
        const nearer = blend(v128.load(nearRow + near + channel), v128.load(nearRow + far + channel));
        const farther = blend(v128.load(farRow + near + channel), v128.load(farRow + far + channel));
        v128.store(out, i16x8.add_sat_s(v128.load(base), blend(nearer, farther)));
        base += 16;
        out += 16;
      }
    }
  }
}
