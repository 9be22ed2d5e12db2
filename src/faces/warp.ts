import type { Picture } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";

/** How one picture lies on another: its top left corner, and the step from one of its pixels to the next in a row. */
export interface Placement {
  left: number;
  top: number;
  stepX: number;
  stepY: number;
}

function fixedPoint(value: number): number {
  return Math.round(value * 65536);
}

/** Fills `target` with what lies under it in `source`, whose edges repeat. */
export function warpPicture(wasm: Wasm, source: Picture, target: Picture, placement: Placement): void {
  const { left, top, stepX, stepY } = placement;
  let from = source.pointer;
  let to = target.pointer;
  for (const shrink of [1, 2, 2]) {
    const [width, height] = [source.width / shrink, source.height / shrink];
    const [outWidth, outHeight] = [target.width / shrink, target.height / shrink];
    // The kernel counts from the centres of pixels, not their corners.
    const x = fixedPoint(left / shrink + (stepX - stepY - 1) / 2);
    const y = fixedPoint(top / shrink + (stepX + stepY - 1) / 2);
    wasm.kernels.warpPlane(from, width, height, to, outWidth, outHeight, x, y, fixedPoint(stepX), fixedPoint(stepY));
    from += width * height;
    to += outWidth * outHeight;
  }
}
