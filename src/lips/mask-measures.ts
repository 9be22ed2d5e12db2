import {
  CAVITY_AREA,
  FULL_WEIGHT,
  MASK_WORDS,
  MOUTH_AREA,
  MOUTH_SUM_X,
  MOUTH_SUM_XX,
  MOUTH_SUM_Y,
  MOUTH_SUM_YY,
  TEETH_AREA,
} from "../../assembly/lips/constants.js";

/** Areas are shares of the patch. */
export interface LipMeasures {
  /** The height of the mouth (lips and cavity) over its width. */
  aspect: number;
  area: number;
  cavity: number;
  teeth: number;
}

/** The variance of a place within one pixel, which also keeps an empty mask's aspect finite. */
const PIXEL_VARIANCE = 1 / 12;

/** Reads the lip-mask kernel's words for one of a batch's patches, each of this many pixels. */
export function lipMeasures(words: Int32Array, index: number, pixels: number): LipMeasures {
  const at = index * MASK_WORDS;
  const weight = Math.max(1, words[at + MOUTH_AREA]);
  const variance = (sum: number, squares: number): number => (squares - (sum * sum) / weight) / weight + PIXEL_VARIANCE;
  const whole = FULL_WEIGHT * pixels;
  return {
    aspect: Math.sqrt(
      variance(words[at + MOUTH_SUM_Y], words[at + MOUTH_SUM_YY]) /
        variance(words[at + MOUTH_SUM_X], words[at + MOUTH_SUM_XX]),
    ),
    area: words[at + MOUTH_AREA] / whole,
    cavity: words[at + CAVITY_AREA] / whole,
    teeth: words[at + TEETH_AREA] / whole,
  };
}
