export { unitSeries } from "./correlation";
export { rectify } from "./rectify";
export { linearScores, rbfKernels } from "./svm";
export { transpose } from "./transpose";
