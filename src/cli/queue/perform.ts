import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { SpeechshotError } from "../../core/errors.js";
import type { RunInfo } from "../../core/options.js";
import { checkStored } from "../../core/stored-json.js";
import { inputAt } from "../files/inputs.js";
import { OutputFile, protecting } from "../files/output-file.js";
import { isLabelName } from "../files/output-names.js";
import { stampPath } from "../files/stamps.js";
import type { MachineFlags } from "../flags.js";
import { loadFormat, sayWarnings } from "../presentation.js";
import { settingsDigest } from "../scan/plan.js";
import type { Pool } from "../scan/pool.js";
import { machineOptions } from "../scan/settings.js";
import { checkBelow } from "./confine.js";
import { JOB, sharedModelPath } from "./job.js";

/** What a worker was started with. */
export interface Station {
  folder: string;
  out: string;
  machine: MachineFlags;
  pool: Pool;
  signal: AbortSignal;
}

/** Does one job as a folder scan would. Gives what ran, or undefined where the result was there already. */
export async function perform(
  data: unknown,
  { folder, out, machine, pool, signal }: Station,
): Promise<RunInfo | undefined> {
  const job = checkStored(data, JOB);
  const { presentation } = job;
  const { extension, write } = await loadFormat(presentation);
  const [inputPath, outputPath] = [join(folder, job.input), join(out, job.output)];
  const checkOutput = () => {
    for (const path of [outputPath, stampPath(outputPath)]) checkBelow(out, path);
  };
  checkBelow(folder, inputPath);
  checkOutput();
  if (!job.output.endsWith(`.${extension}`) || isLabelName(job.output.slice(0, -extension.length - 1))) {
    throw new SpeechshotError("INVALID_OPTION", `${job.output} is no name for a result`);
  }
  const stats = statSync(inputPath);
  if (!stats.isFile()) throw new SpeechshotError("NOT_MEDIA", "it is not a regular file");
  protecting([inputPath])(outputPath);

  const options = { ...job.options, model: job.options.model && readSharedModel(out, job.options.model) };
  const input = inputAt(inputPath, job.input, true, stats);
  const output = new OutputFile(outputPath, input, settingsDigest(options, presentation), job.force);
  if (output.isFinished()) return undefined;
  output.checkWritable();
  const task = { path: inputPath, options: { ...options, ...machineOptions(machine) }, presentation };
  const { file, info } = await pool.run(task, { signal, onProgress() {} });
  signal.throwIfAborted();
  sayWarnings(file);
  // A link may have appeared during the scan.
  checkOutput();
  output.write(write(file));
  return info;
}

function readSharedModel(out: string, modelDigest: string): string {
  const path = sharedModelPath(out, modelDigest);
  checkBelow(out, path);
  return readFileSync(path, "utf8");
}
