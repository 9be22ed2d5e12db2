import type { Frame } from "../media/source.js";
import type { Size } from "./geometry.js";

/** Views of a packed I420 picture whose sides are even. */
export function planesOf(bytes: Uint8Array, { width, height }: Size): Omit<Frame, "time"> {
  const u = width * height;
  const v = 1.25 * u;
  return { width, height, y: bytes.subarray(0, u), u: bytes.subarray(u, v), v: bytes.subarray(v, 1.5 * u) };
}
