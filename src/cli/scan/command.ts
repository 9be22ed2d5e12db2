import { findInputs, isOneFile, MEDIA } from "../files/inputs.js";
import type { AnalysisFlags, MachineFlags, OutputFlags } from "../flags.js";
import { loadFormat, presentationOf, printAll } from "../presentation.js";
import type { Run } from "../run.js";
import { counted, say } from "../terminal.js";
import { Scanner } from "./scanner.js";
import { analysisOptions } from "./settings.js";

export async function scanCommand(
  paths: string[],
  flags: OutputFlags & AnalysisFlags & MachineFlags,
  run: Run,
): Promise<void> {
  const options = await analysisOptions(flags);
  const presentation = presentationOf(flags);
  const inputs = findInputs(paths, MEDIA, run.failures);
  const oneFile = isOneFile(paths, inputs);
  const scanner = new Scanner(run, flags, options, presentation);
  const notes: string[] = [];
  const { out } = flags;
  if (out === undefined) {
    await scanner.scan(
      inputs,
      (file) => file,
      (pending) => printAll(pending, presentation, oneFile),
    );
  } else {
    const { planOutputs } = await import("./plan.js");
    const { due, finished } = await planOutputs(inputs, { ...flags, out }, options, presentation, run);
    const { write } = await loadFormat(presentation);
    await scanner.scan(
      due.map(({ input }) => input),
      (file, index) => due[index].write(write(file)),
      (pending) => Promise.all(pending),
    );
    if (finished > 0) notes.push(`Skipped ${counted(finished, "finished file")}.`);
  }
  if (!oneFile && run.failures.length > 0) notes.push(`${run.failures.length} failed:`);
  const summary = [scanner.summary(), ...notes].filter(Boolean).join(" ");
  if (summary) say(summary);
}
