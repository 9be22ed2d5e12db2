import { multiplyAdd, sumLanes } from "../math/vector";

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
  const filterBytes = <usize>taps * 4;
  const wholeBytes = <usize>(step / period) * 4;
  const fraction = step % period;
  for (let n = 0; n < count; n++) {
    const filter = filters + <usize>(phases === period ? offset : (offset * phases) / period) * filterBytes;
    let even = f32x4.splat(0);
    let odd = even;
    for (let at: usize = 0; at < filterBytes; at += 32) {
      even = multiplyAdd(even, v128.load(input + at), v128.load(filter + at));
      odd = multiplyAdd(odd, v128.load(input + at, 16), v128.load(filter + at, 16));
    }
    store<f32>(out + n * 4, sumLanes(f32x4.add(even, odd)));
    input += wholeBytes;
    offset += fraction;
    if (offset >= period) {
      offset -= period;
      input += 4;
    }
  }
}
