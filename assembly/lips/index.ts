export { meanDifference, widenBytes } from "./bytes";
export { cellFlow } from "./flow";
export { lipMasks } from "./mask";
export { equalise, movingMean, subtract } from "./rows";
