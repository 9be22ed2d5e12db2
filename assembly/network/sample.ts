function bilinear(plane: usize, width: i32, height: i32, x: f32, y: f32): f32 {
  x = min(max(x - 0.5, 0), f32(width - 1));
  y = min(max(y - 0.5, 0), f32(height - 1));
  const column = min(i32(x), width - 2);
  const row = min(i32(y), height - 2);
  const at = plane + row * width + column;
  const right = x - f32(column);
  const upper = f32(load<u8>(at)) * (1 - right) + f32(load<u8>(at, 1)) * right;
  const lower = f32(load<u8>(at + width)) * (1 - right) + f32(load<u8>(at + width, 1)) * right;
  return upper + (lower - upper) * (y - f32(row));
}

/** Samples a turned and scaled grid of an I420 picture as RGB from `black` to 1. */
export function sampleRgb(
  picture: usize,
  width: i32,
  height: i32,
  out: usize,
  outWidth: i32,
  outHeight: i32,
  left: f32,
  top: f32,
  stepX: f32,
  stepY: f32,
  black: f32,
): void {
  const uPlane = picture + width * height;
  const vPlane = uPlane + ((width * height) >> 2);
  const taps = i32(ceil(sqrt(stepX * stepX + stepY * stepY) / 2));
  for (let row = 0; row < outHeight; row++) {
    for (let column = 0; column < outWidth; column++) {
      const x = left + (f32(column) + 0.5) * stepX - (f32(row) + 0.5) * stepY;
      const y = top + (f32(column) + 0.5) * stepY + (f32(row) + 0.5) * stepX;
      let rgb = f32x4.splat(0);
      if (x >= 0 && y >= 0 && x < f32(width) && y < f32(height)) {
        let luma: f32 = 0;
        for (let i = 0; i < taps * taps; i++) {
          const across = 2 * (i % taps) - taps + 1;
          const down = 2 * (i / taps) - taps + 1;
          luma += bilinear(picture, width, height, x + f32(across), y + f32(down));
        }
        const u = bilinear(uPlane, width >> 1, height >> 1, x / 2, y / 2) - 128;
        const v = bilinear(vPlane, width >> 1, height >> 1, x / 2, y / 2) - 128;
        rgb = f32x4.splat((luma / f32(taps * taps) - 16) / 219);
        rgb = f32x4.add(rgb, f32x4.mul(f32x4.splat(u), f32x4(0, -0.001536, 0.007911, 0)));
        rgb = f32x4.add(rgb, f32x4.mul(f32x4.splat(v), f32x4(0.006259, -0.003188, 0, 0)));
        rgb = f32x4.pmin(f32x4.pmax(rgb, f32x4.splat(0)), f32x4.splat(1));
      }
      v128.store(out, f32x4.add(f32x4.splat(black), f32x4.mul(rgb, f32x4.splat(1 - black))));
      out += 12;
    }
  }
}
