import { WEIGHT_BITS } from "./constants";

function accumulate(total: v128, pair: v128, weights: v128): v128 {
  return i32x4.add(total, i32x4.dot_i16x8_s(pair, weights));
}

function toFeatures(low: v128, high: v128): v128 {
  return i16x8.narrow_i32x4_s(i32x4.shr_s(low, WEIGHT_BITS), i32x4.shr_s(high, WEIGHT_BITS));
}

function prelu(value: v128, slopes: v128): v128 {
  const zero = i16x8.splat(0);
  const half = i16x8.q15mulr_sat_s(i16x8.min_s(value, zero), slopes);
  return i16x8.add(i16x8.max_s(value, zero), i16x8.add_sat_s(half, half));
}

/**
 * A 1×1 convolution, then a residual of `added` channels (0 for none), then PReLU where `slopes` is given, and
 * otherwise a lower limit of `floor`. For each eight outputs, `weights` holds their i32 biases and then, for each pair
 * of inputs, their eight pairs of weights.
 */
export function pointwise(
  input: usize,
  weights: usize,
  out: usize,
  pixels: i32,
  inputs: i32,
  outputs: i32,
  residual: usize,
  added: i32,
  slopes: usize,
  floor: i32,
): void {
  const inBytes = inputs << 1;
  const outBytes = outputs << 1;
  const addedBytes = added << 1;
  for (let pixel0 = 0; pixel0 < pixels; pixel0 += 4) {
    // Pixels past the end repeat the last one, which is cheaper than a second loop for them.
    const pixel1 = min(pixel0 + 1, pixels - 1);
    const pixel2 = min(pixel0 + 2, pixels - 1);
    const pixel3 = min(pixel0 + 3, pixels - 1);
    const in0 = input + pixel0 * inBytes;
    const in1 = input + pixel1 * inBytes;
    const in2 = input + pixel2 * inBytes;
    const in3 = input + pixel3 * inBytes;
    let at = weights;
    for (let column = 0; column < outBytes; column += 16) {
      let low0 = v128.load(at);
      let high0 = v128.load(at, 16);
      let low1 = low0;
      let low2 = low0;
      let low3 = low0;
      let high1 = high0;
      let high2 = high0;
      let high3 = high0;
      let k = 0;
      do {
        at += 32;
        const low = v128.load(at);
        const high = v128.load(at, 16);
        let pair = v128.load32_splat(in0 + k);
        low0 = accumulate(low0, pair, low);
        high0 = accumulate(high0, pair, high);
        pair = v128.load32_splat(in1 + k);
        low1 = accumulate(low1, pair, low);
        high1 = accumulate(high1, pair, high);
        pair = v128.load32_splat(in2 + k);
        low2 = accumulate(low2, pair, low);
        high2 = accumulate(high2, pair, high);
        pair = v128.load32_splat(in3 + k);
        low3 = accumulate(low3, pair, low);
        high3 = accumulate(high3, pair, high);
        k += 4;
      } while (k < inBytes);
      at += 32;
      let out0 = toFeatures(low0, high0);
      let out1 = toFeatures(low1, high1);
      let out2 = toFeatures(low2, high2);
      let out3 = toFeatures(low3, high3);
      if (column < addedBytes) {
        out0 = i16x8.add_sat_s(out0, v128.load(residual + column + pixel0 * addedBytes));
        out1 = i16x8.add_sat_s(out1, v128.load(residual + column + pixel1 * addedBytes));
        out2 = i16x8.add_sat_s(out2, v128.load(residual + column + pixel2 * addedBytes));
        out3 = i16x8.add_sat_s(out3, v128.load(residual + column + pixel3 * addedBytes));
      }
      if (slopes) {
        const slope = v128.load(slopes + column);
        out0 = prelu(out0, slope);
        out1 = prelu(out1, slope);
        out2 = prelu(out2, slope);
        out3 = prelu(out3, slope);
      } else {
        const least = i16x8.splat(i16(floor));
        out0 = i16x8.max_s(out0, least);
        out1 = i16x8.max_s(out1, least);
        out2 = i16x8.max_s(out2, least);
        out3 = i16x8.max_s(out3, least);
      }
      v128.store(out + column + pixel0 * outBytes, out0);
      v128.store(out + column + pixel1 * outBytes, out1);
      v128.store(out + column + pixel2 * outBytes, out2);
      v128.store(out + column + pixel3 * outBytes, out3);
    }
  }
}
