import { existsSync } from "node:fs";
import { SpeechshotError } from "../../core/errors.js";
import { Wasm } from "../../kernels/wasm.js";
import { fitModel, type ModelFit } from "../../model/fit-model.js";
import { loadModel } from "../../model/model.js";
import { parseModel } from "../../model/model-file.js";
import { nodePlatform } from "../../platform/node.js";
import { LEAST_SHOTS_A_LABEL, LEAST_SPEECH_SECONDS } from "../../speech/fit/fit-speech.js";
import { writeWhole } from "../files/write-whole.js";
import type { LearningFlags } from "../flags.js";
import type { Run } from "../run.js";
import { analysisOptions } from "../scan/settings.js";
import { counted, say } from "../terminal.js";
import { readClips } from "./clips.js";

const PARTS: Record<keyof ModelFit["fitted"], [name: string, need: string]> = {
  lips: ["lip sync", `${LEAST_SPEECH_SECONDS} s of speech shots, spread over the clips`],
  context: ["context", `${LEAST_SHOTS_A_LABEL} speech and ${LEAST_SHOTS_A_LABEL} narrated shots, in clips with cuts`],
  speakers: ["speaker changes", "labelled turns"],
};

export async function trainCommand(
  paths: string[],
  flags: LearningFlags & { out: string; force?: boolean },
  run: Run,
): Promise<void> {
  if (!flags.force && existsSync(flags.out))
    throw new SpeechshotError("OUTPUT_EXISTS", `${flags.out} exists; --force replaces it`);
  const base = await loadModel((await analysisOptions(flags)).model);
  const clips = await readClips(paths, { decoder: flags.decoder }, run);
  if (!clips) return;
  say(`Fitting on ${counted(clips.length, "clip")}.`);
  const { model, fitted } = fitModel(new Wasm(await nodePlatform.kernels()), clips, base, flags.fromScratch);
  for (const [part, [name, need]] of Object.entries(PARTS)) {
    say(`  ${name}: ${fitted[part as keyof typeof PARTS] ? "fitted" : `kept as it was; it needs ${need}`}`);
  }
  if (!Object.values(fitted).includes(true))
    throw new Error("the labels are too few to fit anything, so no model was written");
  writeWhole(flags.out, `${JSON.stringify(parseModel(model))}\n`);
  say(`Wrote ${flags.out}.`);
}
