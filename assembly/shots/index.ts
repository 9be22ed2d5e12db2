export { measureBlend, measureDifference, sketchDistance } from "./difference";
export { takeLogs } from "./logs";
export { measureMotion } from "./motion";
export { makeSketch, measureLook } from "./sketch";
export { addTaps } from "./taps";
