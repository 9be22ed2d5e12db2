// Each vector holds one value from each of four frames, so four transforms run at once without a shuffle.
// A complex number is two vectors, real then imaginary. A twiddle is two floats, cos then -sin.

function storeRotated(at: usize, re: v128, im: v128, twiddle: usize): void {
  const cos = v128.load32_splat(twiddle);
  const sin = v128.load32_splat(twiddle, 4);
  v128.store(at, f32x4.sub(f32x4.mul(re, cos), f32x4.mul(im, sin)));
  v128.store(at, f32x4.add(f32x4.mul(re, sin), f32x4.mul(im, cos)), 16);
}

function storeComplex(at: usize, re: v128, im: v128): void {
  v128.store(at, re);
  v128.store(at, im, 16);
}

/** Two radix-2 stages at once, over four numbers `quarter` bytes apart. `turn` is the first twiddle's byte offset. */
function butterfly(a: usize, quarter: usize, twiddles: usize, turn: usize): void {
  const b = a + quarter;
  const c = b + quarter;
  const d = c + quarter;
  const evenSumRe = f32x4.add(v128.load(a), v128.load(c));
  const evenSumIm = f32x4.add(v128.load(a, 16), v128.load(c, 16));
  const evenGapRe = f32x4.sub(v128.load(a), v128.load(c));
  const evenGapIm = f32x4.sub(v128.load(a, 16), v128.load(c, 16));
  const oddSumRe = f32x4.add(v128.load(b), v128.load(d));
  const oddSumIm = f32x4.add(v128.load(b, 16), v128.load(d, 16));
  const oddGapRe = f32x4.sub(v128.load(b), v128.load(d));
  const oddGapIm = f32x4.sub(v128.load(b, 16), v128.load(d, 16));
  storeComplex(a, f32x4.add(evenSumRe, oddSumRe), f32x4.add(evenSumIm, oddSumIm));
  if (turn === 0) {
    storeComplex(b, f32x4.sub(evenSumRe, oddSumRe), f32x4.sub(evenSumIm, oddSumIm));
    storeComplex(c, f32x4.add(evenGapRe, oddGapIm), f32x4.sub(evenGapIm, oddGapRe));
    storeComplex(d, f32x4.sub(evenGapRe, oddGapIm), f32x4.add(evenGapIm, oddGapRe));
    return;
  }
  inline.always(storeRotated(b, f32x4.sub(evenSumRe, oddSumRe), f32x4.sub(evenSumIm, oddSumIm), twiddles + 2 * turn));
  inline.always(storeRotated(c, f32x4.add(evenGapRe, oddGapIm), f32x4.sub(evenGapIm, oddGapRe), twiddles + turn));
  inline.always(storeRotated(d, f32x4.sub(evenGapRe, oddGapIm), f32x4.add(evenGapIm, oddGapRe), twiddles + 3 * turn));
}

/** In place, leaving the `count` results in bit-reversed order. `twiddles` has 2 × count steps to the circle. */
function transform(data: usize, count: i32, twiddles: usize): void {
  const end = data + <usize>count * 32;
  let span = count;
  for (; span >= 4; span >>= 2) {
    const quarter = <usize>span * 8;
    const turnStep = <usize>(count / span) * 16;
    for (let group = data; group < end; group += 4 * quarter) {
      for (let at = group, turn: usize = 0; at < group + quarter; at += 32, turn += turnStep) {
        butterfly(at, quarter, twiddles, turn);
      }
    }
  }
  if (span === 1) return;
  for (let at = data; at < end; at += 64) {
    const re = v128.load(at, 32);
    const im = v128.load(at, 48);
    storeComplex(at + 32, f32x4.sub(v128.load(at), re), f32x4.sub(v128.load(at, 16), im));
    storeComplex(at, f32x4.add(v128.load(at), re), f32x4.add(v128.load(at, 16), im));
  }
}

function squaredSize(re: v128, im: v128): v128 {
  return f32x4.add(f32x4.mul(re, re), f32x4.mul(im, im));
}

/**
 * Writes four times the power of bins 0 to size / 2, for `size` real vectors at `data`, which it destroys. Even and odd
 * samples go through one complex transform of half the size. `order` lists the bit-reversed indices of that transform.
 */
export function powerSpectrum(data: usize, size: i32, twiddles: usize, order: usize, out: usize): void {
  const half = size >> 1;
  transform(data, half, twiddles);
  for (let bin = 0; bin <= half >> 1; bin++) {
    const low = data + load<u32>(order + bin * 4) * 32;
    const high = data + load<u32>(order + ((half - bin) & (half - 1)) * 4) * 32;
    const evenRe = f32x4.add(v128.load(low), v128.load(high));
    const evenIm = f32x4.sub(v128.load(low, 16), v128.load(high, 16));
    const oddRe = f32x4.add(v128.load(low, 16), v128.load(high, 16));
    const oddIm = f32x4.sub(v128.load(high), v128.load(low));
    const cos = v128.load32_splat(twiddles + bin * 8);
    const sin = v128.load32_splat(twiddles + bin * 8, 4);
    const re = f32x4.sub(f32x4.mul(oddRe, cos), f32x4.mul(oddIm, sin));
    const im = f32x4.add(f32x4.mul(oddRe, sin), f32x4.mul(oddIm, cos));
    v128.store(out + bin * 16, squaredSize(f32x4.add(evenRe, re), f32x4.add(evenIm, im)));
    v128.store(out + (half - bin) * 16, squaredSize(f32x4.sub(evenRe, re), f32x4.sub(evenIm, im)));
  }
}
