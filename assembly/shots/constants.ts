// Read by the WASM kernels and the TypeScript source.

// A sketch is a thumbnail averaged down: its luma at half size, then its Y, U and V at a quarter.
export const FINE_WIDTH = 64;
export const FINE_HEIGHT = 36;
export const FINE_BYTES = FINE_WIDTH * FINE_HEIGHT;
export const COARSE_WIDTH = 32;
export const COARSE_HEIGHT = 18;
export const COARSE_BYTES = COARSE_WIDTH * COARSE_HEIGHT;
export const SKETCH_BYTES = FINE_BYTES + 3 * COARSE_BYTES;

// How many measures each kernel writes. All are zero or more, and of the order of grey levels.
export const LOOK_MEASURES = 4;
export const DIFFERENCE_MEASURES = 4;
export const MOTION_MEASURES = 5;
export const BLEND_MEASURES = 3;
