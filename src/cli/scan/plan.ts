import { join, parse } from "node:path";
import type { Input } from "../files/inputs.js";
import { OutputFile, protecting } from "../files/output-file.js";
import { outputPaths } from "../files/output-names.js";
import { digest } from "../files/stamps.js";
import { makeFolder } from "../files/write-whole.js";
import type { AnalysisFlags } from "../flags.js";
import { loadFormat, type Presentation } from "../presentation.js";
import type { Run } from "../run.js";
import { say } from "../terminal.js";
import { VERSION } from "../version.js";

export interface Plan {
  /** Largest first, so that no core is left alone with a long file at the end. */
  due: OutputFile[];
  finished: number;
}

export function settingsDigest(options: AnalysisFlags, presentation: Presentation): string {
  const { filter, ...output } = presentation;
  const settings = Object.entries({ ...options, ...filter, ...output }).filter(([, value]) => value !== undefined);
  return digest(JSON.stringify([VERSION, settings.sort()]));
}

/** Names each input's output, and leaves out what is finished. A file that the user named is always scanned. */
export async function planOutputs(
  inputs: readonly Input[],
  { out, force, model }: { out: string; force?: boolean; model?: string },
  options: AnalysisFlags,
  presentation: Presentation,
  run: Run,
): Promise<Plan> {
  const { extension } = await loadFormat(presentation);
  const settings = settingsDigest(options, presentation);
  const paths = outputPaths(inputs, out, extension);
  const checkNotInput = protecting([...inputs.map(({ path }) => path), ...(model ? [model] : [])]);
  if (inputs.length > 0) makeFolder(out);
  const plan: Plan = { due: [], finished: 0 };
  for (const [index, input] of inputs.entries()) {
    const output = new OutputFile(paths[index], input, settings, force);
    await run.attempt(input.path, () => {
      checkNotInput(output.path);
      if (input.walked && output.isFinished()) return plan.finished++;
      output.checkWritable();
      const { dir, name } = parse(input.relative);
      if (output.path !== join(out, dir, `${name}.${extension}`)) {
        say(`speechshot: ${input.path}: goes to ${output.path}, as ${name}.${extension} is taken`);
      }
      plan.due.push(output);
    });
  }
  plan.due.sort((a, b) => b.input.size - a.input.size);
  return plan;
}
