import { WEIGHT_BITS } from "./constants";

function pairUp(a: v128, b: v128): v128 {
  return v128.shuffle<i16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

function storeFeatures(out: usize, total: v128): void {
  const features = i32x4.shr_s(total, WEIGHT_BITS);
  v128.store64_lane(out, i16x8.narrow_i32x4_s(features, features), 0);
}

/**
 * A 3×3 depthwise convolution with zero padding, at a stride of 1, or of 2 on even sides. It rounds down and has no
 * bias, since the next layer's bias makes up for both. `weights` is [9][channels]; `zeros` is one row of zeros.
 */
export function depthwise(
  input: usize,
  weights: usize,
  zeros: usize,
  out: usize,
  width: i32,
  height: i32,
  channels: i32,
  stride: i32,
): void {
  const pixel = channels << 1;
  const row = width * pixel;
  // A stride of 2 keeps the odd columns, by writing each over the even one before it.
  const toggle = stride === 2 ? pixel : 0;
  for (let y = stride - 1; y < height; y += stride) {
    const middle = input + y * row;
    const above = y > 0 ? middle - row : zeros;
    const below = y + 1 < height ? middle + row : zeros;
    for (let channel = 0; channel < pixel; channel += 8) {
      // Each instruction takes two taps: the upper two of a column, or two neighbours in the lowest row.
      const taps = weights + channel;
      const left = pairUp(v128.load(taps), v128.load(taps + 3 * pixel));
      const centre = pairUp(v128.load(taps + pixel), v128.load(taps + 4 * pixel));
      const right = pairUp(v128.load(taps + 2 * pixel), v128.load(taps + 5 * pixel));
      const lowLeft = pairUp(v128.load(taps + 6 * pixel), v128.load(taps + 7 * pixel));
      const lowRight = pairUp(i16x8.splat(0), v128.load(taps + 8 * pixel));

      let upper = pairUp(v128.load64_zero(above + channel), v128.load64_zero(middle + channel));
      let lowest = v128.load64_zero(below + channel);
      // What the columns so far give to the output before the one being read, and to that one.
      let previous = i32x4.add(
        i32x4.dot_i16x8_s(upper, centre),
        i32x4.dot_i16x8_s(pairUp(i16x8.splat(0), lowest), lowLeft),
      );
      let current = i32x4.dot_i16x8_s(upper, left);
      let target = out + channel;
      let step = pixel ^ toggle;
      for (let x = channel + pixel; x < row; x += pixel) {
        upper = pairUp(v128.load64_zero(above + x), v128.load64_zero(middle + x));
        const next = v128.load64_zero(below + x);
        const lower = pairUp(lowest, next);
        lowest = next;
        storeFeatures(
          target,
          i32x4.add(previous, i32x4.add(i32x4.dot_i16x8_s(upper, right), i32x4.dot_i16x8_s(lower, lowRight))),
        );
        previous = i32x4.add(current, i32x4.add(i32x4.dot_i16x8_s(upper, centre), i32x4.dot_i16x8_s(lower, lowLeft)));
        current = i32x4.dot_i16x8_s(upper, left);
        target += step;
        step ^= toggle;
      }
      storeFeatures(target, previous);
    }
    out += row >> (stride - 1);
  }
}
