import { multiplyAdd } from "../math/vector";

// Outside these lie NaN, infinities and denormals, which would poison or slow all that follows.
const QUIETEST: f32 = 1e-10;
const LOUDEST: f32 = 4e4;

/** Copies one channel out of interleaved samples. What cannot be sound becomes zero. `out` is padded to a vector. */
export function extractChannel(samples: usize, frames: i32, channels: i32, channel: i32, out: usize): void {
  const stride = <usize>channels * 4;
  let from = samples + <usize>channel * 4;
  let i = 0;
  if (channels === 1) {
    memory.copy(out, from, frames * 4);
    i = frames;
  } else if (channels === 2) {
    for (; i + 4 <= frames; i += 4, from += 32) {
      v128.store(out + i * 4, v128.shuffle<f32>(v128.load(from), v128.load(from, 16), 0, 2, 4, 6));
    }
  }
  for (; i < frames; i++, from += stride) store<f32>(out + i * 4, load<f32>(from));
  for (let at = out; at < out + frames * 4; at += 16) {
    const values = v128.load(at);
    const size = f32x4.abs(values);
    const sound = v128.and(f32x4.gt(size, f32x4.splat(QUIETEST)), f32x4.lt(size, f32x4.splat(LOUDEST)));
    v128.store(at, v128.and(values, sound));
  }
}

/** total += scale × values. */
export function addScaled(total: usize, values: usize, count: i32, scale: f32): void {
  const scales = f32x4.splat(scale);
  let i = 0;
  for (; i + 4 <= count; i += 4, total += 16, values += 16) {
    v128.store(total, multiplyAdd(v128.load(total), v128.load(values), scales));
  }
  for (; i < count; i++, total += 4, values += 4) store<f32>(total, load<f32>(total) + load<f32>(values) * scale);
}
