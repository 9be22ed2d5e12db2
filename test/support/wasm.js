import { compileKernels } from "../../src/kernels/compile.js";
import { Wasm } from "../../src/kernels/wasm.js";

const module = await compileKernels();

export const newWasm = () => new Wasm(module);
