// Fits models/speech.json. Usage: npm run train:speech -- CORPUS
import { writeFileSync } from "node:fs";
import { compileKernels } from "../src/kernels/compile.js";
import { Wasm } from "../src/kernels/wasm.js";
import { speechClips } from "../src/model/fit-model.js";
import { SHIPPED_MODEL } from "../src/model/shipped.js";
import { fitSpeech } from "../src/speech/fit/fit-speech.js";
import { corpusArgument } from "./corpus.js";
import { newsClips, trainingClips } from "./speech/material.js";

const corpus = corpusArgument();
const wasm = new Wasm(await compileKernels());
console.error("Editing and reading the clips");
const clips = await trainingClips(wasm, corpus, await newsClips(corpus));
console.error("Fitting the two stages");
const { model } = fitSpeech(wasm, speechClips(wasm, clips, SHIPPED_MODEL.speakers));
writeFileSync(new URL("../models/speech.json", import.meta.url), `${JSON.stringify(model)}\n`);
