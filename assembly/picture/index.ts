export { gatherPlane } from "./gather";
export { narrowRange } from "./range";
