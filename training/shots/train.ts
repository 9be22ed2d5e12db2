// Fits the shot network and writes models/shots.json: npm run train:shots -- CORPUS
import { writeFileSync } from "node:fs";
import { compileKernels } from "../../src/kernels/compile.js";
import { Wasm } from "../../src/kernels/wasm.js";
import { corpusArgument } from "../corpus.js";
import { fitNetwork } from "./fit-network.js";
import { gatherExamples } from "./footage.js";

const wasm = new Wasm(await compileKernels());
const weights = fitNetwork(wasm, gatherExamples(wasm, corpusArgument()).flat());
writeFileSync("models/shots.json", `${JSON.stringify(weights)}\n`);
