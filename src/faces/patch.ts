import { type Picture, pictureBytes } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { compose, norm, type Pose } from "./pose.js";
import { type Placement, warp } from "./warp.js";

/** Picture pixels to a patch pixel. Beyond it, single samples would alias noise and fine detail. */
const LONGEST_PLAIN_STEP = 1.6;
const HALVING: Placement = { left: 0, top: 0, stepX: 2, stepY: 0 };

/** Fills a patch's first `planes`, given the pose of its middle in the picture, with one of its pixels as the unit. */
export function cutPatch(wasm: Wasm, picture: Picture, middle: Pose, patch: Picture, planes: number): void {
  const { x, y, unitX, unitY } = compose(middle, { x: -patch.width / 2, y: -patch.height / 2, unitX: 1, unitY: 0 });
  if (norm(unitX, unitY) <= LONGEST_PLAIN_STEP) {
    warp(wasm, picture, patch, { left: x, top: y, stepX: unitX, stepY: unitY }, planes);
    return;
  }
  wasm.scoped(() => {
    const doubled = {
      pointer: wasm.allocate(4 * pictureBytes(patch)),
      width: 2 * patch.width,
      height: 2 * patch.height,
    };
    warp(wasm, picture, doubled, { left: x, top: y, stepX: unitX / 2, stepY: unitY / 2 }, planes);
    warp(wasm, doubled, patch, HALVING, planes);
  });
}

/** Writes a patch's luma as floats of zero mean and unit norm, which takes the lighting out. */
export function unitLuma(wasm: Wasm, { pointer, width, height }: Picture, out: number): void {
  wasm.kernels.widenBytes(pointer, width * height, out);
  wasm.kernels.unitSeries(out, 1, 0, width * height, out);
}
