import { multiplyAdd, sumLanes } from "../math/vector";

/** Applies one filter to `count` inputs, `stride` bytes apart, four at a time so that they share its loads. */
function filterEach(input: usize, stride: usize, count: i32, filter: usize, taps: i32, out: usize, gap: usize): void {
  for (let left = count; left > 0; left -= 4, input += 4 * stride, out += 4 * gap) {
    // Places past the end repeat the last one.
    const second = min(1, left - 1);
    const third = min(2, left - 1);
    const fourth = min(3, left - 1);
    const b = input + stride * second;
    const c = input + stride * third;
    const d = input + stride * fourth;
    let evenA = f32x4.splat(0);
    let evenB = evenA;
    let evenC = evenA;
    let evenD = evenA;
    let oddA = evenA;
    let oddB = evenA;
    let oddC = evenA;
    let oddD = evenA;
    for (let at: usize = 0; at < <usize>taps * 4; at += 32) {
      const even = v128.load(filter + at);
      evenA = multiplyAdd(evenA, v128.load(input + at), even);
      evenB = multiplyAdd(evenB, v128.load(b + at), even);
      evenC = multiplyAdd(evenC, v128.load(c + at), even);
      evenD = multiplyAdd(evenD, v128.load(d + at), even);
      const odd = v128.load(filter + at, 16);
      oddA = multiplyAdd(oddA, v128.load(input + at, 16), odd);
      oddB = multiplyAdd(oddB, v128.load(b + at, 16), odd);
      oddC = multiplyAdd(oddC, v128.load(c + at, 16), odd);
      oddD = multiplyAdd(oddD, v128.load(d + at, 16), odd);
    }
    store<f32>(out, inline.always(sumLanes(f32x4.add(evenA, oddA))));
    store<f32>(out + gap * second, inline.always(sumLanes(f32x4.add(evenB, oddB))));
    store<f32>(out + gap * third, inline.always(sumLanes(f32x4.add(evenC, oddC))));
    store<f32>(out + gap * fourth, inline.always(sumLanes(f32x4.add(evenD, oddD))));
  }
}

/**
 * Polyphase filtering. Output n starts at input (offset + n × step) / period, and takes from the `phases` filters of
 * `taps` weights (a multiple of 8) the one for that place's fraction.
 */
export function resample(
  input: usize,
  filters: usize,
  phases: i32,
  taps: i32,
  offset: i32,
  step: i32,
  period: i32,
  count: i32,
  out: usize,
): void {
  // Outputs a period apart take the same filter.
  for (let n = 0; n < min(period, count); n++) {
    const place = <i64>n * step + offset;
    const filter = filters + <usize>(((place % period) * phases) / period) * taps * 4;
    const alike = (count - n + period - 1) / period;
    filterEach(input + <usize>(place / period) * 4, step * 4, alike, filter, taps, out + n * 4, period * 4);
  }
}
