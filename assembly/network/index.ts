export { activate, depthwise, gatherPatches, maxPool, upsampleAdd, widenHalves } from "./layers";
export { matmul } from "./matmul";
export { sampleRgb } from "./sample";
