import { readdirSync } from "node:fs";
import asc from "assemblyscript/asc";
import { base64Module, writeGenerated } from "./generated-file.js";

const FLAGS = "-O3 --noAssert --enable simd --runtime stub --use abort= --bindings raw".split(" ");

/** Compiles what each assembly/AREA/index.ts exports into one module, and writes its type. */
export async function compileWasm(): Promise<void> {
  const entries = readdirSync("assembly", { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => `assembly/${entry.name}/index.ts`);
  const outputs = new Map<string, string | Uint8Array>();
  const { error } = await asc.main([...entries, ...FLAGS, "--outFile", "kernels.wasm"], {
    stderr: process.stderr,
    writeFile: (name, content) => void outputs.set(name, content),
  });
  if (error) throw error;
  const wasm = outputs.get("kernels.wasm") as Uint8Array;
  const signatures = [...String(outputs.get("kernels.d.ts")).matchAll(/export function (.*);/g)];
  const members = signatures.map(([, signature]) => `  ${signature};\n`).join("");
  writeGenerated("kernels.wasm", wasm);
  writeGenerated("kernels-wasm.ts", base64Module(wasm));
  writeGenerated("kernel-exports.ts", `export interface KernelExports {\n  memory: WebAssembly.Memory;\n${members}}\n`);
}
