// The entry for browsers.
import { Analyser } from "./analysis/analyser.js";
import type { Api } from "./api.js";
import { bundledFaceWeights } from "./faces/bundled-weights.js";
import { browserHost } from "./platform/browser/host.js";

export { scan } from "./platform/browser/scan.js";
export * from "./public.js";

export const createAnalyser: Api["createAnalyser"] = (options = {}) =>
  Analyser.create(browserHost(bundledFaceWeights), options);
