export { mfcc } from "./mfcc";
export { addScaled, dotProduct, extractChannel } from "./mix";
export { estimatePitch } from "./pitch";
export { resample } from "./resample";
