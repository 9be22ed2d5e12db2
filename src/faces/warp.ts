import { type Picture, planeOf } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { LazyPicture } from "../picture/lazy-picture.js";

/** How one picture lies on another: its top left corner, and the step from one of its pixels to the next in a row. */
export interface Placement {
  left: number;
  top: number;
  stepX: number;
  stepY: number;
}

const ONE = 65536;

function fixedPoint(value: number): number {
  return Math.round(value * ONE);
}

/** Fills the first `planes` of `target` with what lies under it in `source`, whose edges repeat. */
export function warp(wasm: Wasm, source: Picture, target: Picture, placement: Placement, planes = 3): void {
  const { left, top, stepX, stepY } = placement;
  const across = fixedPoint(stepX);
  const down = fixedPoint(stepY);
  for (let plane = 0; plane < planes; plane++) {
    const scale = plane === 0 ? 1 : 2;
    const width = target.width / scale;
    const height = target.height / scale;
    // The kernel counts from the centres of pixels, not their corners.
    const x = fixedPoint(left / scale + (stepX - stepY - 1) / 2);
    const y = fixedPoint(top / scale + (stepX + stepY - 1) / 2);
    if (source instanceof LazyPicture) {
      const middle = (y + ((width - 1) * down + (height - 1) * across) / 2) / ONE;
      const reach = ((width - 1) * Math.abs(down) + (height - 1) * Math.abs(across)) / 2 / ONE;
      source.fill(plane, middle - reach - 1, middle + reach + 2);
    }
    // biome-ignore format: one call
    wasm.kernels.warpPlane(planeOf(source, plane), source.width / scale, source.height / scale, planeOf(target, plane), width, height, x, y, across, down);
  }
}
