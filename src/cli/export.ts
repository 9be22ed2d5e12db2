import type { ScannedFile } from "../export/scanned-file.js";
import { UsageError } from "./failures.js";
import { findInputs, type Input, isOneFile, RESULTS } from "./files/inputs.js";
import { OutputFile, protecting } from "./files/output-file.js";
import { outputPaths } from "./files/output-names.js";
import { mediaOf, readResults } from "./files/stored-results.js";
import { makeFolder } from "./files/write-whole.js";
import type { MachineFlags, OutputFlags } from "./flags.js";
import { loadFormat, present, presentationOf, printAll, sayWarnings } from "./presentation.js";
import type { Run } from "./run.js";
import { counted, say } from "./terminal.js";

type ExportFlags = OutputFlags & Pick<MachineFlags, "decoder"> & { media?: string };

export async function exportCommand(paths: string[], flags: ExportFlags, run: Run): Promise<void> {
  const presentation = presentationOf(flags);
  const inputs = findInputs(paths, RESULTS, run.failures);
  const oneFile = isOneFile(paths, inputs);
  if (flags.media !== undefined && !oneFile) throw new UsageError("--media goes with one result");

  async function load(input: Input): Promise<ScannedFile[]> {
    const files: ScannedFile[] = [];
    for (const stored of await readResults(input)) {
      const named = flags.media === undefined ? stored : { ...stored, name: flags.media, media: flags.media };
      files.push(await present(named, presentation, { decoder: flags.decoder, signal: run.signal }));
    }
    files.forEach(sayWarnings);
    return files;
  }

  if (flags.out === undefined) {
    const files: ScannedFile[] = [];
    for (const input of inputs) files.push(...((await run.attempt(input.path, () => load(input))) ?? []));
    return printAll(files, presentation, oneFile && files.length === 1);
  }

  const { extension, write } = await loadFormat(presentation);
  // An output is stamped with the media, as if it had been scanned, but with settings that no scan has.
  const sources = inputs.map((input) => ({ ...input, path: flags.media ?? mediaOf(input.path) ?? input.path }));
  const outputs = outputPaths(sources, flags.out, extension);
  const checkNotInput = protecting(inputs.map(({ path }) => path));
  if (inputs.length > 0) makeFolder(flags.out);
  let written = 0;
  for (const [index, input] of inputs.entries()) {
    await run.attempt(input.path, async () => {
      checkNotInput(outputs[index]);
      const files = await load(input);
      new OutputFile(outputs[index], sources[index], "export", flags.force).write(
        write(files.length === 1 ? files[0] : files),
      );
      written++;
    });
  }
  if (written > 0) say(`Wrote ${counted(written, "file")} to ${flags.out}.`);
}
