// Feature maps are f32, row by row, with a pixel's channels together. Channel counts are multiples of four.

export function widenHalves(halves: usize, out: usize, count: i32): void {
  const rebias = i32x4.splat(0x77800000);
  for (let i = 0; i < count; i += 4) {
    const bits = v128.and(i32x4.shl(v128.load16x4_s(halves + (i << 1)), 13), i32x4.splat(0x8fffffff));
    v128.store(out + (i << 2), f32x4.mul(bits, rebias));
  }
}

/** Lays out each 3×3 patch at a stride of two as one row of a matrix. */
export function gatherPatches(input: usize, out: usize, width: i32, height: i32, channels: i32): void {
  const pixel = channels << 2;
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2) {
      for (let row = y; row < y + 3; row++) {
        for (let i = 0; i < 3 * pixel; i += 4) {
          const inside = row < height && x * pixel + i < width * pixel;
          store<f32>(out, inside ? load<f32>(input + (row * width + x) * pixel + i) : 0);
          out += 4;
        }
      }
    }
  }
}

export function depthwise(
  input: usize,
  weights: usize,
  bias: usize,
  out: usize,
  width: i32,
  height: i32,
  channels: i32,
  stride: i32,
): void {
  const pixel = channels << 2;
  const first = stride - 2;
  for (let y = first; y < height + first; y += stride) {
    for (let x = first; x < width + first; x += stride) {
      for (let c = 0; c < pixel; c += 16) {
        let sum = v128.load(bias + c);
        for (let row = max(y, 0); row < min(y + 3, height); row++) {
          for (let column = max(x, 0); column < min(x + 3, width); column++) {
            const weight = v128.load(weights + ((row - y) * 3 + column - x) * pixel + c);
            sum = f32x4.add(sum, f32x4.mul(weight, v128.load(input + (row * width + column) * pixel + c)));
          }
        }
        v128.store(out, sum);
        out += 16;
      }
    }
  }
}

export function maxPool(input: usize, out: usize, width: i32, height: i32, channels: i32): void {
  const pixel = channels << 2;
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2) {
      for (let c = 0; c < pixel; c += 16) {
        const top = input + (y * width + x) * pixel + c;
        const bottom = top + width * pixel;
        const upper = f32x4.pmax(v128.load(top), v128.load(top + pixel));
        v128.store(out, f32x4.pmax(upper, f32x4.pmax(v128.load(bottom), v128.load(bottom + pixel))));
        out += 16;
      }
    }
  }
}

/** Adds a residual, which may have fewer channels, then scales negative values by `slopes` (0: by zero). */
export function activate(values: usize, residual: usize, slopes: usize, pixels: i32, channels: i32, added: i32): void {
  const zero = f32x4.splat(0);
  for (let i = 0; i < pixels; i++) {
    for (let c = 0; c < channels; c += 4) {
      let value = v128.load(values);
      if (c < added) value = f32x4.add(value, v128.load(residual + ((i * added + c) << 2)));
      const slope = slopes ? v128.load(slopes + (c << 2)) : zero;
      v128.store(values, f32x4.add(f32x4.pmax(value, zero), f32x4.mul(slope, f32x4.pmin(value, zero))));
      values += 16;
    }
  }
}

function blend(near: v128, far: v128): v128 {
  return f32x4.add(near, f32x4.mul(f32x4.sub(far, near), f32x4.splat(0.25)));
}

/** out = base + the input at twice its size, bilinear. */
export function upsampleAdd(input: usize, base: usize, out: usize, width: i32, height: i32, channels: i32): void {
  const pixel = channels << 2;
  for (let y = 0; y < 2 * height; y++) {
    const nearRow = input + (y >> 1) * width * pixel;
    const farRow = input + min(max((y >> 1) + 2 * (y & 1) - 1, 0), height - 1) * width * pixel;
    for (let x = 0; x < 2 * width; x++) {
      const near = (x >> 1) * pixel;
      const far = min(max((x >> 1) + 2 * (x & 1) - 1, 0), width - 1) * pixel;
      for (let c = 0; c < pixel; c += 16) {
        const upper = blend(v128.load(nearRow + near + c), v128.load(nearRow + far + c));
        const lower = blend(v128.load(farRow + near + c), v128.load(farRow + far + c));
        v128.store(out, f32x4.add(v128.load(base), blend(upper, lower)));
        base += 16;
        out += 16;
      }
    }
  }
}
