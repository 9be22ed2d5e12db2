import { readFileSync } from "node:fs";
import * as lipConstants from "../assembly/lips/constants.js";
import * as pixelConstants from "../assembly/pixels/constants.js";
import { writeGenerated } from "./generated-file.js";

/** Each kernel's file in shaders/, and the constants that it shares with its WASM side. */
const SHADERS = {
  histograms: { file: "histogram.wgsl", constants: pixelConstants },
  lipMasks: { file: "lip-mask.wgsl", constants: lipConstants },
};

function withoutComments(file: string): string {
  return readFileSync(`shaders/${file}`, "utf8")
    .replace(/\/\/.*/g, "")
    .replace(/\s*\n\s*/g, "\n");
}

/** Writes each kernel's whole WGSL text: its constants, the batch's bindings, then its own code. */
export function packShaders(): void {
  const entries = Object.entries(SHADERS).map(([kernel, { file, constants }]) => {
    const declarations = Object.entries(constants).map(([name, value]) => `const ${name} = ${value};\n`);
    return [kernel, declarations.join("") + withoutComments("batch.wgsl") + withoutComments(file)];
  });
  writeGenerated("shaders.ts", `export const shaders = ${JSON.stringify(Object.fromEntries(entries), null, 2)};\n`);
}
