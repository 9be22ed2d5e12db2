// Read by the WASM kernels, the shaders and the TypeScript source, so it holds only plain integer constants.

// Limited-range BT.601 to RGB, in 64ths, so that every product fits 16 bits.
export const RGB_SHIFT = 6;
export const LUMA_BLACK = 16;
export const CHROMA_ZERO = 128;
export const LUMA_GAIN = 75;
export const RED_FROM_V = 102;
export const GREEN_FROM_U = -25;
export const GREEN_FROM_V = -52;
export const BLUE_FROM_U = 129;

// A bin's number is one byte: the top 3 bits of red, 3 of green and 2 of blue.
export const HISTOGRAM_BINS = 256;
export const RED_BITS = 3;
export const GREEN_BITS = 3;
export const BLUE_BITS = 2;
