// Writes dist/ from src/.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { build, type Plugin } from "esbuild";
import { resultJsonSchema } from "../src/export/stored-result.js";
import { writeDeclarations } from "./declarations.js";
import { GENERATED_DIR } from "./generated-file.js";

/** Each becomes dist/NAME.js. Shared chunks lie beside them, so `new URL("./NAME.js", import.meta.url)` finds one. */
const ENTRIES = {
  index: "src/index.ts",
  browser: "src/browser.ts",
  workerd: "src/workerd.ts",
  cli: "src/cli/main.ts",
  "scan-thread": "src/cli/scan/thread.ts",
  "chapter-thread": "src/platform/chapters/thread.ts",
  export: "src/export/index.ts",
  kernels: "src/kernels/index.ts",
  "kernels-workerd": "src/platform/workerd/kernels.ts",
  "bench-gpu": "bench/gpu.ts",
};

/** Bundled apart, with all that it imports. */
const BROWSER_WORKER = "src/platform/browser/worker.ts";

/** Leaves the imports of files that stand alone in dist/. */
const standAlone: Plugin = {
  name: "stand-alone",
  setup({ onResolve }) {
    onResolve({ filter: /\/kernels\.wasm$/ }, () => ({ path: "./kernels.wasm", external: true }));
    onResolve({ filter: /^\.\/worker\.js$/ }, ({ path, resolveDir }) =>
      resolveDir.endsWith("browser") ? { path, external: true } : null,
    );
  },
};

const common = { outdir: "dist", bundle: true, format: "esm", target: "es2022" } as const;

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    entryPoints: ENTRIES,
    platform: "node",
    packages: "external",
    splitting: true,
    chunkNames: "[name]-[hash]",
    plugins: [standAlone],
  }),
  build({ ...common, entryPoints: [BROWSER_WORKER], platform: "browser", minify: true }),
]);
cpSync(`${GENERATED_DIR}/kernels.wasm`, "dist/kernels.wasm");
writeFileSync("dist/result.schema.json", `${JSON.stringify(resultJsonSchema(), null, 2)}\n`);
if (!process.argv.includes("--no-types"))
  writeDeclarations([ENTRIES.index, ENTRIES.export, ENTRIES.kernels, BROWSER_WORKER]);
