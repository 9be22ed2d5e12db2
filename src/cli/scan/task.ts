import type { RunInfo, ScanOptions } from "../../core/options.js";
import { scan } from "../../index.js";
import { localFile } from "../../media/node/local-file.js";
import { STANDARD_INPUT } from "../files/inputs.js";
import { type Presentation, type Presented, present } from "../presentation.js";

/** All that scanning one file takes, in a form that can be sent to a thread. */
export interface Task {
  path: string;
  options: ScanOptions;
  presentation: Presentation;
}

export interface Outcome {
  file: Presented;
  info: RunInfo | undefined;
}

export type Control = Required<Pick<ScanOptions, "signal" | "onProgress">>;

export async function runTask({ path, options, presentation }: Task, control: Control): Promise<Outcome> {
  const piped = path === STANDARD_INPUT;
  // A pipe is read once, and a report reads its pictures after the scan.
  const local = await localFile(piped ? process.stdin : path, control.signal);
  try {
    let info: RunInfo | undefined;
    const result = await scan(local.path, {
      ...options,
      ...control,
      detail: options.detail || presentation.format === "html",
      onRunInfo: (ran) => {
        info = ran;
      },
    });
    const source = { name: piped ? "stdin" : path, media: local.path, result };
    return { file: await present(source, presentation, { ...options, signal: control.signal }), info };
  } finally {
    await local.release();
  }
}
