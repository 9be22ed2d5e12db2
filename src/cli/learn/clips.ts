import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { ScanOptions } from "../../core/options.js";
import { parseStored } from "../../core/stored-json.js";
import { checkLabelsFit, LABEL_FILE, labelPathOf } from "../../evaluation/label-file.js";
import type { Labels } from "../../evaluation/labels.js";
import { type LabelledClip, observe } from "../../model/labelled-clip.js";
import { nodePlatform } from "../../platform/node.js";
import { findInputs, type Input, MEDIA } from "../files/inputs.js";
import { readStoredText } from "../files/stored-results.js";
import { withProgress } from "../progress.js";
import type { Run } from "../run.js";
import { counted, say } from "../terminal.js";

async function readLabels(paths: string[], run: Run): Promise<(Input & { labels: Labels })[]> {
  const inputs = findInputs(paths, MEDIA, run.failures);
  const labelled = inputs.filter(({ path, walked }) => !walked || existsSync(labelPathOf(path)));
  if (labelled.length < inputs.length)
    say(`Passing over ${counted(inputs.length - labelled.length, "file")} without labels.`);
  if (labelled.length === 0 && inputs.length > 0) {
    throw new Error(`no clip has labels: put ${basename(labelPathOf(inputs[0].path))} beside ${inputs[0].path}`);
  }
  const read = [];
  for (const input of labelled) {
    const path = labelPathOf(input.path);
    const labels = await run.attempt(path, async () => parseStored(await readStoredText(path, LABEL_FILE), LABEL_FILE));
    if (labels) read.push({ ...input, labels });
  }
  return read;
}

/**
 * Reads each clip and its labels. Gives undefined if any failed, since a model or score from only some of them would
 * pass for the whole. Label files are checked first, so that a mistake shows before the long part.
 */
export async function readClips(paths: string[], options: ScanOptions, run: Run): Promise<LabelledClip[] | undefined> {
  const inputs = await readLabels(paths, run);
  if (run.failures.length > 0) return undefined;
  const clips: LabelledClip[] = [];
  await withProgress(
    "reading clips",
    inputs.map(({ size }) => size),
    async (bar) => {
      for (const [i, { path, labels }] of inputs.entries()) {
        const onProgress: ScanOptions["onProgress"] = ({ fraction }) => bar.update(i, fraction ?? 0);
        const observations = await run.attempt(path, () =>
          observe(nodePlatform, path, { ...options, signal: run.signal, onProgress }),
        );
        bar.update(i, 1);
        if (!observations) continue;
        for (const { message } of observations.warnings) say(`speechshot: ${path}: ${message}`);
        await run.attempt(labelPathOf(path), () => checkLabelsFit(labels, observations.media.duration));
        // Two encodings of one clip share its label file, and so its fold.
        clips.push({ group: labelPathOf(path), labels, observations });
      }
    },
  );
  // No decoder is left to stop, and fitting never yields to a signal's handler.
  run.releaseSignals();
  return run.failures.length > 0 ? undefined : clips;
}
