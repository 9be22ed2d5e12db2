import type { ScanOptions } from "../../core/options.js";
import { UsageError } from "../failures.js";
import type { AnalysisFlags, MachineFlags } from "../flags.js";

/** The options that change a result. Here `model` is the model's text. */
export async function analysisOptions(flags: AnalysisFlags): Promise<AnalysisFlags> {
  const { only, fast, start, end, audioTrack, minShotLength, sensitivity, method, fusion, lambda, detail } = flags;
  if (end !== undefined && end <= (start ?? 0)) throw new UsageError("--end must be later than --start");
  const model = flags.model === undefined ? undefined : await readModel(flags.model);
  return { only, fast, start, end, audioTrack, minShotLength, sensitivity, method, fusion, lambda, detail, model };
}

export function machineOptions({ backend, decoder, hwaccel }: MachineFlags): ScanOptions {
  return { backend, decoder, hwaccel };
}

/** Checked here, so that a bad model is one failure under its own name, and not one for every file. */
async function readModel(path: string): Promise<string> {
  const { MODEL_FILE } = await import("../../model/model-file.js");
  const { readStored } = await import("../files/stored-results.js");
  return (await readStored(path, MODEL_FILE)).text;
}
