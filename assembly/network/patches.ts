import { PATCH_CHANNELS, PIXEL_SHIFT } from "./constants";

function centred(bytes: v128): v128 {
  return i16x8.shl(i16x8.sub(i16x8.extend_low_i8x16_u(bytes), i16x8.splat(128)), PIXEL_SHIFT);
}

function blockOfFour(at: usize, stride: i32): v128 {
  return v128.load16_lane(at + stride, v128.load32_zero(at), 1);
}

/**
 * Turns an I420 picture into a map of (width / 2 - 1) × (height / 2 - 1) patches, so that a network's first 3×3
 * convolution becomes a 1×1 one. A patch is 4×3 of Y, 2×2 of U, then 2×2 of V.
 */
export function gatherPatches(picture: usize, out: usize, width: i32, height: i32): void {
  const half = width >> 1;
  const chromaBytes = half * (height >> 1);
  for (let y = 0; y < (height >> 1) - 1; y++) {
    for (let x = 0; x < half - 1; x++) {
      const luma = picture + 2 * (y * width + x);
      const u = picture + 4 * chromaBytes + y * half + x;
      v128.store(out, centred(v128.load32_lane(luma + width, v128.load32_zero(luma), 1)));
      const third = v128.load16_lane(u + half, v128.load16_lane(u, v128.load32_zero(luma + 2 * width), 2), 3);
      v128.store(out, centred(third), 16);
      v128.store64_lane(out, centred(blockOfFour(u + chromaBytes, half)), 0, 32);
      out += 2 * PATCH_CHANNELS;
    }
  }
}
