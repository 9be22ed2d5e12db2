import { sumIntegerLanes } from "../math/vector";
import {
  BORDER_SHIFT,
  CAVITY_AREA,
  FULL_WEIGHT,
  LIP_MARGIN,
  MASK_WORDS,
  MOUTH_AREA,
  MOUTH_SUM_X,
  MOUTH_SUM_XX,
  MOUTH_SUM_Y,
  MOUTH_SUM_YY,
  RAMP_SHIFT,
  TEETH_AREA,
} from "./constants";

function meanOf(bytes: usize, count: i32): i32 {
  let lanes = i32x4.splat(0);
  let at = 0;
  for (; at + 32 <= count; at += 32) {
    const first = i16x8.extadd_pairwise_i8x16_u(v128.load(bytes + at));
    const second = i16x8.extadd_pairwise_i8x16_u(v128.load(bytes + at, 16));
    lanes = i32x4.add(lanes, i32x4.extadd_pairwise_i16x8_u(i16x8.add(first, second)));
  }
  let total = sumIntegerLanes(lanes);
  for (; at < count; at++) total += load<u8>(bytes + at);
  return total / count;
}

function limited(values: v128, most: v128): v128 {
  return i16x8.min_s(i16x8.max_s(values, i16x8.splat(0)), most);
}

function lipMask(patch: usize, width: i32, height: i32, out: usize): void {
  const pixels = width * height;
  const redPlane = patch + pixels + (pixels >> 2);
  const meanLuma = meanOf(patch, pixels);
  const meanRed = i16x8.splat(i16(meanOf(redPlane, pixels >> 2)));
  const rampLength = (meanLuma >> 2) + 1;
  const ramp = i16x8.splat(i16(rampLength));
  const slope = i16x8.splat(i16((FULL_WEIGHT << RAMP_SHIFT) / rampLength));
  const dark = i16x8.splat(i16(meanLuma - (meanLuma >> 3)));
  const bright = i16x8.splat(i16(meanLuma));
  const ones = i16x8.splat(1);
  let area = i32x4.splat(0);
  let sumX = area;
  let sumY = area;
  let sumXX = area;
  let sumYY = area;
  let cavityArea = area;
  let teethArea = area;
  const left = (width >> BORDER_SHIFT) << 1;
  const top = (height >> BORDER_SHIFT) << 1;
  for (let column = left; column < width - left; column += 8) {
    const x = i16x8.add(i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8.splat(i16(column)));
    const xx = i16x8.mul(x, x);
    const inside = i16x8.lt_s(x, i16x8.splat(i16(width - left)));
    for (let row = top; row < height - top; row++) {
      const y = i16x8.splat(i16(row));
      const luma = v128.load8x8_u(patch + row * width + column);
      const reds = v128.load32_zero(redPlane + (row >> 1) * (width >> 1) + (column >> 1));
      const doubled = i8x16.shuffle(reds, reds, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      const redness = i16x8.sub(i16x8.extend_low_i8x16_u(doubled), meanRed);
      const lip = limited(i16x8.sub(redness, i16x8.splat(i16(LIP_MARGIN))), i16x8.splat(i16(FULL_WEIGHT)));
      const cavity = v128.and(i16x8.shr_u(i16x8.mul(limited(i16x8.sub(dark, luma), ramp), slope), RAMP_SHIFT), inside);
      const lightness = i16x8.shr_u(i16x8.mul(limited(i16x8.sub(luma, bright), ramp), slope), RAMP_SHIFT);
      const teeth = v128.and(v128.and(lightness, i16x8.le_s(redness, i16x8.splat(0))), inside);
      const mouth = i16x8.max_s(v128.and(lip, inside), cavity);
      area = i32x4.add(area, i32x4.dot_i16x8_s(mouth, ones));
      sumX = i32x4.add(sumX, i32x4.dot_i16x8_s(mouth, x));
      sumY = i32x4.add(sumY, i32x4.dot_i16x8_s(mouth, y));
      sumXX = i32x4.add(sumXX, i32x4.dot_i16x8_s(mouth, xx));
      sumYY = i32x4.add(sumYY, i32x4.dot_i16x8_s(mouth, i16x8.mul(y, y)));
      cavityArea = i32x4.add(cavityArea, i32x4.dot_i16x8_s(cavity, ones));
      teethArea = i32x4.add(teethArea, i32x4.dot_i16x8_s(teeth, ones));
    }
  }
  store<i32>(out, sumIntegerLanes(area), MOUTH_AREA * 4);
  store<i32>(out, sumIntegerLanes(sumX), MOUTH_SUM_X * 4);
  store<i32>(out, sumIntegerLanes(sumY), MOUTH_SUM_Y * 4);
  store<i32>(out, sumIntegerLanes(sumXX), MOUTH_SUM_XX * 4);
  store<i32>(out, sumIntegerLanes(sumYY), MOUTH_SUM_YY * 4);
  store<i32>(out, sumIntegerLanes(cavityArea), CAVITY_AREA * 4);
  store<i32>(out, sumIntegerLanes(teethArea), TEETH_AREA * 4);
}

/**
 * Measures the lips, cavity and teeth of each I420 mouth patch, of up to 128 pixels a side. Thresholds follow the
 * patch's own means, so skin colour and lighting matter little.
 */
export function lipMasks(patches: usize, width: i32, height: i32, count: i32, out: usize): void {
  for (let i = 0; i < count; i++)
    lipMask(patches + i * ((width * height * 3) >> 1), width, height, out + i * MASK_WORDS * 4);
}
