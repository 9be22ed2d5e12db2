export { unitSeries } from "./correlation";
export { linearScores, rbfKernels } from "./svm";
export { transpose } from "./transpose";
