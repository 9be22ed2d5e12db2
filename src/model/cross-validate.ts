import { decide, listenersFor } from "../analysis/decide.js";
import { range } from "../core/numbers.js";
import type { AnalysisOptions } from "../core/options.js";
import type { ScanResult } from "../core/result.js";
import type { Wasm } from "../kernels/wasm.js";
import type { LabelledClip } from "./labelled-clip.js";
import type { Model } from "./model.js";

export interface Fold<T> {
  fitOn: T[];
  testOn: T[];
}

/** Deals the clips' groups into this many folds, or as many as there are groups. */
export function foldsOf<T extends { group: string }>(clips: T[], count: number): Fold<T>[] {
  const groups = [...new Set(clips.map(({ group }) => group))];
  return range(Math.min(count, groups.length)).map((fold) => {
    const isTested = ({ group }: T): boolean => groups.indexOf(group) % count === fold;
    return { fitOn: clips.filter((clip) => !isTested(clip)), testOn: clips.filter(isTested) };
  });
}

/** The clip with the result that a scan by this model would give. */
export function judged<T extends LabelledClip>(
  wasm: Wasm,
  clip: T,
  model: Model,
  options: AnalysisOptions = {},
): T & { result: ScanResult } {
  const { audio } = clip.observations;
  return {
    ...clip,
    result: decide(clip.observations, audio ? listenersFor(wasm, audio, model, options) : undefined, options),
  };
}
