export { histograms } from "./histogram";
