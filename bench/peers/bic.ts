import { BIC_RIDGE, type BicWindow } from "../../src/audio/bic.js";

/**
 * The BIC search in careful JavaScript: typed arrays, lower triangles, running sums of each block's moments, one
 * determinant for both uses of a side, and no allocation in the loops.
 */
export function plainLikelihoodGains(
  frames: Float32Array,
  { dimensions, blockFrames, sideBlocks }: BicWindow,
): Float64Array {
  const size = dimensions + (dimensions * (dimensions + 1)) / 2;
  const blocks = Math.floor(frames.length / dimensions / blockFrames);
  const sums = new Float64Array((blocks + 1) * size);
  for (let block = 0; block < blocks; block++) {
    const base = (block + 1) * size;
    sums.copyWithin(base, base - size, base);
    for (
      let frame = block * blockFrames * dimensions;
      frame < (block + 1) * blockFrames * dimensions;
      frame += dimensions
    ) {
      for (let i = 0, at = base + dimensions; i < dimensions; i++) {
        const value = frames[frame + i];
        sums[base + i] += value;
        for (let j = 0; j <= i; j++) sums[at++] += value * frames[frame + j];
      }
    }
  }

  const moments = new Float64Array(size);
  const inverses = new Float64Array(dimensions);
  const logDeterminant = (first: number, span: number): number => {
    const scale = 1 / (span * blockFrames);
    for (let i = 0; i < size; i++) moments[i] = (sums[(first + span) * size + i] - sums[first * size + i]) * scale;
    let determinant = 1;
    for (let i = 0, row = dimensions; i < dimensions; row += ++i) {
      for (let j = 0, above = dimensions; j <= i; above += ++j) {
        let value = moments[row + j] - moments[i] * moments[j];
        for (let k = 0; k < j; k++) value -= moments[row + k] * moments[above + k];
        if (j < i) {
          moments[row + j] = value * inverses[j];
        } else {
          inverses[i] = 1 / Math.sqrt(value + BIC_RIDGE);
          determinant *= value + BIC_RIDGE;
        }
      }
    }
    return Math.log(determinant);
  };

  const sides = Float64Array.from({ length: blocks - sideBlocks + 1 }, (_, i) => logDeterminant(i, sideBlocks));
  return Float64Array.from(
    { length: blocks - 2 * sideBlocks + 1 },
    (_, i) => sideBlocks * blockFrames * (logDeterminant(i, 2 * sideBlocks) - (sides[i] + sides[i + sideBlocks]) / 2),
  );
}
