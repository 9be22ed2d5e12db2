// Fits models/speakers.json. Usage: npm run train:speakers -- CORPUS
import { writeFileSync } from "node:fs";
import { Random } from "../src/core/random.js";
import { compileKernels } from "../src/kernels/compile.js";
import { Wasm } from "../src/kernels/wasm.js";
import { packLayer } from "../src/learning/fit-network.js";
import { corpusArgument } from "./corpus.js";
import { labelledClips } from "./speakers/labelled.js";
import { corpusBackgrounds, madeUpProgrammes, splitReaders } from "./speakers/material.js";
import { fitSpeechNetwork } from "./speakers/speech-network.js";
import { fitVoiceNetwork } from "./speakers/voice-network.js";
import { prepare, REAL_WEIGHT, weighEvidence } from "./speakers/weigh.js";

const corpus = corpusArgument();
const wasm = new Wasm(await compileKernels());
const readers = splitReaders(corpus);
const backgrounds = corpusBackgrounds(wasm, corpus);

console.error("Fitting the speech detector");
const utterances = [...readers.learnt, ...readers.heldBack, ...readers.studio].flatMap((reader) => reader.utterances);
const speech = fitSpeechNetwork(wasm, new Random(3), utterances, backgrounds).map(packLayer);

console.error("Fitting the voice network");
const voice = fitVoiceNetwork(wasm, new Random(4), readers.learnt, backgrounds).map(packLayer);

console.error("Weighing the evidence");
const networks = { speech, voice };
const real = (await labelledClips(wasm, corpus, networks)).filter(({ train }) => train);
const model = weighEvidence(
  wasm,
  networks,
  real.map((clip) => prepare(wasm, networks, clip, REAL_WEIGHT)),
  madeUpProgrammes(wasm, readers, backgrounds).map((clip) => prepare(wasm, networks, clip, 1)),
);
writeFileSync(new URL("../models/speakers.json", import.meta.url), `${JSON.stringify(model)}\n`);
