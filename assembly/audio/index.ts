export { dot as dotProduct } from "../math/vector";
export { accumulateMoments, windowLogDeterminants } from "./bic";
export { mfcc } from "./mfcc";
export { addScaled, extractChannel } from "./mix";
export { estimatePitch } from "./pitch";
export { resample } from "./resample";
