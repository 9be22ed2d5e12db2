import { range } from "../core/numbers.js";
import type { Picture } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { solveInPlace } from "../learning/linear-system.js";
import { cutPatch, unitLuma } from "./patch.js";
import { compose, displacement, invert, type Pose } from "./pose.js";

const WIDTH = 24;
const HEIGHT = 16;
const PIXELS = WIDTH * HEIGHT;
/** The eyes and nose, which speech does not move, in the terms of a face's pose. */
const PLACE: Pose = { x: 0, y: -0.72, unitX: 0.06, unitY: 0 };
const PLACE_INVERSE = invert(PLACE);
/** Shifts along x and y, growth and turn. */
const MOTIONS = 4;
const ROWS = MOTIONS + 1;
/** A featureless copy has no motion to measure, and must not divide by zero. */
const DAMPING = 1e-6;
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
    this.#rows = wasm.allocate(ROWS * PIXELS * 4);
    this.#patch = { pointer: wasm.allocate(PIXELS), width: WIDTH, height: HEIGHT };
    this.#luma = wasm.allocate(PIXELS * 4);
    this.#products = wasm.allocate(ROWS * 4);
  }

  capture(picture: Picture, face: Pose): void {
    const wasm = this.#wasm;
    this.#sample(picture, face);
    const rows = wasm.f32(this.#rows, ROWS * PIXELS).fill(0);
    rows.set(wasm.f32(this.#luma, PIXELS), MOTIONS * PIXELS);
    writeMotionImages(rows.subarray(MOTIONS * PIXELS), rows);
    // Least squares: each motion's row must give 1 with its own image, and 0 with the others and the copy.
    const system = range(ROWS).map((i) => {
      wasm.kernels.linearScores(this.#rows, ROWS, PIXELS, this.#rows + 4 * i * PIXELS, 0, this.#products);
      const equation = new Float64Array(ROWS + PIXELS);
      equation.set(wasm.f32(this.#products, ROWS));
      equation.set(rows.subarray(i * PIXELS, (i + 1) * PIXELS), ROWS);
      equation[i] += DAMPING;
      return equation;
    });
    solveInPlace(system);
    for (const i of range(MOTIONS)) rows.set(system[i].subarray(ROWS), i * PIXELS);
  }

  /** Where the face lies now, searching from `guess`, and its correlation there with the copy. */
  align(picture: Picture, guess: Pose): { pose: Pose; likeness: number } {
    let pose = guess;
    for (let step = 1; ; step++) {
      this.#sample(picture, pose);
      this.#wasm.kernels.linearScores(this.#rows, ROWS, PIXELS, this.#luma, 0, this.#products);
      const products = this.#wasm.f32(this.#products, ROWS);
      const shift = { x: products[0], y: products[1], unitX: 1 + products[2], unitY: products[3] };
      const motion = compose(compose(PLACE, invert(shift)), PLACE_INVERSE);
      pose = compose(pose, motion);
      if (step === MOST_STEPS || displacement(motion) < SETTLED) return { pose, likeness: products[MOTIONS] };
    }
  }

  #sample(picture: Picture, face: Pose): void {
    cutPatch(this.#wasm, picture, compose(face, PLACE), this.#patch, 1);
    unitLuma(this.#wasm, this.#patch, this.#luma);
  }
}

/** Writes how the copy changes with a little of each motion. */
function writeMotionImages(copy: Float32Array, images: Float32Array): void {
  for (let row = 1; row < HEIGHT - 1; row++) {
    for (let column = 1; column < WIDTH - 1; column++) {
      const at = row * WIDTH + column;
      const x = column + 0.5 - WIDTH / 2;
      const y = row + 0.5 - HEIGHT / 2;
      const alongX = (copy[at + 1] - copy[at - 1]) / 2;
      const alongY = (copy[at + WIDTH] - copy[at - WIDTH]) / 2;
      images[at] = alongX;
      images[PIXELS + at] = alongY;
      images[2 * PIXELS + at] = alongX * x + alongY * y;
      images[3 * PIXELS + at] = alongY * x - alongX * y;
    }
  }
}
