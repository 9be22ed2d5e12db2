export { depthwise } from "./depthwise";
export { matmul } from "./matmul";
export { gatherPatches } from "./patches";
export { pointwise } from "./pointwise";
export { maxPool, upsampleAdd } from "./resize";
export { unpackWeights } from "./unpack";
export { warpPlane } from "./warp";
