// The face networks run in 16-bit fixed point, where one instruction does twice the work of a float one.
// Feature maps lie row by row, with a pixel's channels together. Channel counts are multiples of eight.

/** Fraction bits of a feature. That leaves ±128, and on real footage the largest is about 90. */
export const FEATURE_BITS = 8;
/** Fraction bits of a weight. That leaves ±4, and a bias has the bits of both. */
export const WEIGHT_BITS = 13;
/** Fraction bits of a PReLU slope. */
export const SLOPE_BITS = 14;
/** A picture's bytes enter a network less 128 and shifted up by this, which brings their weights within range. */
export const PIXEL_SHIFT = 4;
/** Values in one patch of the input picture. */
export const PATCH_CHANNELS = 20;
