// Writes dist/ from src/.
import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { resultJsonSchema } from "../src/export/stored-result.js";
import { writeDeclarations } from "./declarations.js";
import { GENERATED_DIR } from "./generated-file.js";

/** Each becomes dist/NAME.js. Shared chunks lie beside them, so `new URL("./NAME.js", import.meta.url)` finds one. */
const ENTRIES = {
  index: "src/index.ts",
  cli: "src/cli/main.ts",
  "scan-thread": "src/cli/scan/thread.ts",
  export: "src/export/index.ts",
  kernels: "src/kernels/index.ts",
};

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    ...Object.fromEntries(Object.entries(ENTRIES).filter(([, path]) => existsSync(path))),
    "bench-gpu": "bench/gpu.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  packages: "external",
  target: "es2022",
  chunkNames: "[name]-[hash]",
});
cpSync(`${GENERATED_DIR}/kernels.wasm`, "dist/kernels.wasm");
writeFileSync("dist/result.schema.json", `${JSON.stringify(resultJsonSchema(), null, 2)}\n`);
if (!process.argv.includes("--no-types")) writeDeclarations(Object.values(ENTRIES).filter(existsSync));
