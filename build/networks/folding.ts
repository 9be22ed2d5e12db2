// Linear steps around a convolution, moved into its weights so that they cost nothing at run time.
import { FEATURE_BITS, PATCH_CHANNELS, PIXEL_SHIFT } from "../../assembly/network/constants.js";
import { sum } from "../../src/core/numbers.js";
import { OUTPUT_SHRINK } from "../../src/faces/layers.js";
import type { Convolution } from "./float-graph.js";

/** BT.601, limited range: how much R, G and B (0 to 1) change with one level of Y, of U and of V. */
const PER_Y = [1 / 219, 1 / 219, 1 / 219];
const PER_U = [0, -0.344136 / 224, 1.772 / 224];
const PER_V = [1.402 / 224, -0.714136 / 224, 0];
/** R, G and B where Y, U and V are all 128. */
const MID_GREY = (128 - 16) / 219;
/** Where a patch's planes begin. */
const [U_START, V_START] = [12, 16];

function dot(a: number[], b: number[]): number {
  return sum(a.map((value, i) => value * b[i]));
}

/** Makes a 3×3 convolution of RGB, from `black` to 1, read patches of YUV instead. */
export function readingPatches({ rows, bias }: Convolution, black: number): Convolution {
  const gain = (1 - black) * (1 << (FEATURE_BITS - PIXEL_SHIFT));
  return {
    rows: rows.map((row) => {
      const patch = new Array<number>(PATCH_CHANNELS).fill(0);
      for (let y = 0; y < 3; y++) {
        for (let x = 0; x < 3; x++) {
          const rgb = row.slice(3 * (3 * y + x), 3 * (3 * y + x + 1));
          const chroma = 2 * (y >> 1) + (x >> 1);
          patch[4 * y + x] += gain * dot(rgb, PER_Y);
          patch[U_START + chroma] += gain * dot(rgb, PER_U);
          patch[V_START + chroma] += gain * dot(rgb, PER_V);
        }
      }
      return patch;
    }),
    bias: bias.map((value, i) => value + sum(rows[i]) * (black + (1 - black) * MID_GREY)),
  };
}

/** Takes over the bias of the depthwise layer before it, and the half step that that layer rounds away. */
export function afterDepthwise({ rows, bias }: Convolution, depthwise: Convolution): Convolution {
  const missing = depthwise.bias.map((value) => value + 0.5 / (1 << FEATURE_BITS));
  return { rows, bias: bias.map((value, i) => value + dot(rows[i], missing)) };
}

/** Keeps only the results that we use, scaled to fit a feature. */
export function asOutput({ rows, bias }: Convolution, isUsed: (index: number) => boolean): Convolution {
  const shrink = (values: number[]) => values.map((value) => value / OUTPUT_SHRINK);
  return { rows: rows.filter((_, i) => isUsed(i)).map(shrink), bias: shrink(bias.filter((_, i) => isUsed(i))) };
}
