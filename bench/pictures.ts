import { Random } from "../src/core/random.js";
import { type PictureBatch, pictureBytes } from "../src/kernels/pixel-backend.js";

/** Like footage, these drift slowly under a little noise. Pure noise would hide the cost of crowded bins. */
export function benchPictures(shape: Omit<PictureBatch, "pointer">): Uint8Array<ArrayBuffer> {
  const random = new Random(1);
  const bytes = new Uint8Array(shape.count * pictureBytes(shape));
  for (let i = 0; i < bytes.length; i++) bytes[i] = 80 + Math.abs(((i >> 4) % 192) - 96) + random.below(6);
  return bytes;
}
