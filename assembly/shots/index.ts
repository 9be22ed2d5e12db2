export { measureBlend, measureDifference, sketchDistance } from "./difference";
export { measureMotion } from "./motion";
export { makeSketch, measureLook } from "./sketch";
export { addTaps, rectify } from "./taps";
