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

/** Fills the first plane of `target` with what lies under it in the first plane of `source`, whose edges repeat. */
export function warpPlane(wasm: Wasm, source: Picture, target: Picture, placement: Placement): void {
  const { left, top, stepX, stepY } = placement;
  // The kernel counts from the centres of pixels, not their corners.
  const [x, y] = [fixedPoint(left + (stepX - stepY - 1) / 2), fixedPoint(top + (stepX + stepY - 1) / 2)];
  const { pointer, width, height } = source;
  const [across, down] = [fixedPoint(stepX), fixedPoint(stepY)];
  wasm.kernels.warpPlane(pointer, width, height, target.pointer, target.width, target.height, x, y, across, down);
}

function chromaPlane({ pointer, width, height }: Picture, index: number): Picture {
  return { pointer: pointer + (width * height * (4 + index)) / 4, width: width / 2, height: height / 2 };
}

/** As `warpPlane`, for all three planes. */
export function warpPicture(wasm: Wasm, source: Picture, target: Picture, placement: Placement): void {
  warpPlane(wasm, source, target, placement);
  const halved = { ...placement, left: placement.left / 2, top: placement.top / 2 };
  for (const index of [0, 1]) warpPlane(wasm, chromaPlane(source, index), chromaPlane(target, index), halved);
}
