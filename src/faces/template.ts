import type { Picture } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { cutPatch, unitLuma } from "./patch.js";
import { compose, displacement, invert, type Pose } from "./pose.js";
import { warpPlane } from "./warp.js";

const WIDTH = 24;
const HEIGHT = 16;
const PIXELS = WIDTH * HEIGHT;
/** The eyes and nose, which speech does not move, in the terms of a face's pose. */
const PLACE: Pose = { x: 0, y: -0.72, unitX: 0.06, unitY: 0 };
const PLACE_INVERSE = invert(PLACE);
/** Shifts along x and y, growth and turn. */
const MOTIONS = 4;
const MOST_STEPS = 6;
/** In face units. */
const SETTLED = 0.004;

/**
 * Follows a face between runs of the landmark network, at a hundredth of its cost, by aligning the picture with a
 * small copy of the face (inverse compositional Lucas-Kanade).
 */
export class Template {
  readonly #wasm: Wasm;
  /** One row for each motion, whose dot product with a patch is that motion's amount, and then the copy itself. */
  readonly #rows: number;
  readonly #patch: Picture;
  readonly #luma: number;
  readonly #products: number;

  constructor(wasm: Wasm) {
    this.#wasm = wasm;
    this.#rows = wasm.allocate((MOTIONS + 1) * PIXELS * 4);
    this.#patch = { pointer: wasm.allocate(PIXELS), width: WIDTH, height: HEIGHT };
    this.#luma = wasm.allocate(PIXELS * 4);
    this.#products = wasm.allocate((MOTIONS + 1) * 4);
  }

  capture(picture: Picture, face: Pose): void {
    this.#sample(picture, face);
    const copy = this.#wasm.f32(this.#luma, PIXELS);
    this.#wasm.f32(this.#rows, (MOTIONS + 1) * PIXELS).set(dualRows([...motionImages(copy), copy]));
    this.#wasm.f32(this.#rows + MOTIONS * PIXELS * 4, PIXELS).set(copy);
  }

  /** Where the face lies now, searching from `guess`, and its correlation there with the copy. */
  align(picture: Picture, guess: Pose): { pose: Pose; likeness: number } {
    let pose = guess;
    for (let step = 1; ; step++) {
      this.#sample(picture, pose);
      this.#wasm.kernels.linearScores(this.#rows, MOTIONS + 1, PIXELS, this.#luma, 0, this.#products);
      const [x, y, growth, turn, likeness] = this.#wasm.f32(this.#products, MOTIONS + 1);
      const motion = compose(compose(PLACE, invert({ x, y, unitX: 1 + growth, unitY: turn })), PLACE_INVERSE);
      pose = compose(pose, motion);
      if (step === MOST_STEPS || displacement(motion) < SETTLED) return { pose, likeness };
    }
  }

  #sample(picture: Picture, face: Pose): void {
    cutPatch(this.#wasm, warpPlane, picture, compose(face, PLACE), this.#patch);
    unitLuma(this.#wasm, this.#patch, this.#luma);
  }
}

/** How the copy changes with a little of each motion. */
function motionImages(copy: Float32Array): Float32Array[] {
  const images = Array.from({ length: MOTIONS }, () => new Float32Array(PIXELS));
  for (let row = 1; row < HEIGHT - 1; row++) {
    for (let column = 1; column < WIDTH - 1; column++) {
      const at = row * WIDTH + column;
      const [x, y] = [column + 0.5 - WIDTH / 2, row + 0.5 - HEIGHT / 2];
      const alongX = (copy[at + 1] - copy[at - 1]) / 2;
      const alongY = (copy[at + WIDTH] - copy[at - WIDTH]) / 2;
      images[0][at] = alongX;
      images[1][at] = alongY;
      images[2][at] = alongX * x + alongY * y;
      images[3][at] = alongY * x - alongX * y;
    }
  }
  return images;
}

/** Rows whose dot product with one of the images is 1, and with each other image 0, by Gauss-Jordan elimination. */
function dualRows(images: Float32Array[]): Float32Array {
  const packed = new Float32Array(images.length * PIXELS);
  const duals = images.map((image, i) => {
    packed.set(image, i * PIXELS);
    return packed.subarray(i * PIXELS, (i + 1) * PIXELS);
  });
  for (const [i, image] of images.entries()) {
    const products = duals.map((dual) => dual.reduce((total, value, at) => total + value * image[at], 0));
    // A featureless copy has no motion to measure, and must not divide by zero.
    const pivot = products[i] + 1e-6;
    for (let at = 0; at < PIXELS; at++) {
      const value = duals[i][at] / pivot;
      for (let j = 0; j < duals.length; j++) duals[j][at] = j === i ? value : duals[j][at] - products[j] * value;
    }
  }
  return packed;
}
