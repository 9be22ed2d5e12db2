// Shared by the WASM kernels, the shader and the TypeScript that reads their results.

export const PATCH_WIDTH = 32;
export const PATCH_HEIGHT = 24;
export const CELL_WIDTH = 8;
export const CELL_HEIGHT = 4;

// Masks are soft: each pixel belongs by 0 to FULL_WEIGHT, so that small mouths still give smooth measures.
export const FULL_WEIGHT = 8;
export const RAMP_SHIFT = 8;
/** Lips begin this many levels redder than the patch's mean. */
export const LIP_MARGIN = 8;
/** The masks leave out nostrils, cheeks and chin: a border of twice (side >> BORDER_SHIFT) pixels, about a quarter. */
export const BORDER_SHIFT = 3;

// The words of a patch's measures. The mouth is its lips and the dark cavity between them.
export const MOUTH_AREA = 0;
export const MOUTH_SUM_X = 1;
export const MOUTH_SUM_Y = 2;
export const MOUTH_SUM_XX = 3;
export const MOUTH_SUM_YY = 4;
export const CAVITY_AREA = 5;
export const TEETH_AREA = 6;
export const MASK_WORDS = 7;
