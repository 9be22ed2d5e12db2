import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hexModule, writeGenerated } from "./generated-file.js";

// In a process of its own, because under the TypeScript loader the compiler takes ten seconds to load.
const COMPILER = ["--enable-source-maps", "node_modules/assemblyscript/bin/asc.js"];
const FLAGS = "-O3 --noAssert --enable simd --runtime stub --use abort= --bindings raw --disableWarning 112".split(" ");

/** Compiles what each assembly/AREA/index.ts exports into one module, and writes its type. */
export function compileWasm(): void {
  const entries = readdirSync("assembly", { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => `assembly/${entry.name}/index.ts`);
  const folder = mkdtempSync(join(tmpdir(), "speechshot-build-"));
  try {
    const outFile = join(folder, "kernels.wasm");
    execFileSync(process.execPath, [...COMPILER, ...entries, ...FLAGS, "--outFile", outFile], { stdio: "inherit" });
    const wasm = readFileSync(outFile);
    const signatures = [...readFileSync(join(folder, "kernels.d.ts"), "utf8").matchAll(/export function (.*);/g)];
    const members = signatures.map(([, signature]) => `  ${signature};\n`).join("");
    writeGenerated("kernels.wasm", wasm);
    writeGenerated("kernels-wasm.ts", hexModule(wasm));
    writeGenerated(
      "kernel-exports.ts",
      `export interface KernelExports {\n  memory: WebAssembly.Memory;\n${members}}\n`,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
