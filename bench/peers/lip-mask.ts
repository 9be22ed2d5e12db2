import * as constants from "../../assembly/lips/constants.js";

const { BORDER_SHIFT, FULL_WEIGHT, LIP_MARGIN, MASK_WORDS, RAMP_SHIFT } = constants;
const { CAVITY_AREA, MOUTH_AREA, MOUTH_SUM_X, MOUTH_SUM_XX, MOUTH_SUM_Y, MOUTH_SUM_YY, TEETH_AREA } = constants;

function meanOf(bytes: Uint8Array, from: number, count: number): number {
  let total = 0;
  for (let at = from; at < from + count; at++) total += bytes[at];
  return Math.floor(total / count);
}

/** The lip-mask kernel in JavaScript, with integer arithmetic, and sums along y made once a row. */
export function plainLipMasks(patches: Uint8Array, width: number, height: number): Int32Array {
  const pixels = width * height;
  const left = (width >> BORDER_SHIFT) << 1;
  const top = (height >> BORDER_SHIFT) << 1;
  const measures = new Int32Array((patches.length / (1.5 * pixels)) * MASK_WORDS);
  for (let start = 0, out = 0; start < patches.length; start += pixels + (pixels >> 1), out += MASK_WORDS) {
    const reds = start + pixels + (pixels >> 2);
    const meanLuma = meanOf(patches, start, pixels);
    const meanRed = meanOf(patches, reds, pixels >> 2);
    const ramp = (meanLuma >> 2) + 1;
    const slope = Math.floor((FULL_WEIGHT << RAMP_SHIFT) / ramp);
    const dark = meanLuma - (meanLuma >> 3);
    for (let y = top; y < height - top; y++) {
      const lumaRow = start + y * width;
      const redRow = reds + (y >> 1) * (width >> 1);
      let area = 0;
      let sumX = 0;
      let sumXX = 0;
      let cavities = 0;
      let teeth = 0;
      for (let x = left; x < width - left; x++) {
        const luma = patches[lumaRow + x];
        const redness = patches[redRow + (x >> 1)] - meanRed;
        const cavity = luma < dark ? (Math.min(dark - luma, ramp) * slope) >> RAMP_SHIFT : 0;
        const mouth = Math.max(Math.min(redness - LIP_MARGIN, FULL_WEIGHT), cavity);
        if (luma > meanLuma && redness <= 0) teeth += (Math.min(luma - meanLuma, ramp) * slope) >> RAMP_SHIFT;
        area += mouth;
        sumX += mouth * x;
        sumXX += mouth * x * x;
        cavities += cavity;
      }
      measures[out + MOUTH_AREA] += area;
      measures[out + MOUTH_SUM_X] += sumX;
      measures[out + MOUTH_SUM_Y] += area * y;
      measures[out + MOUTH_SUM_XX] += sumXX;
      measures[out + MOUTH_SUM_YY] += area * y * y;
      measures[out + CAVITY_AREA] += cavities;
      measures[out + TEETH_AREA] += teeth;
    }
  }
  return measures;
}
