// Writes src/generated/: what the TypeScript source needs from the other languages and from other packages.
import { compileWasm } from "./wasm.js";

compileWasm();
