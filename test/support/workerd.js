import { build } from "esbuild";
import { Miniflare } from "miniflare";

/** Bundles a worker as Wrangler does, and starts it in workerd on loopback. */
export async function startWorker(entry, settings = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    outdir: "worker",
    bundle: true,
    write: false,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    loader: { ".wasm": "copy" },
  });
  const modules = outputFiles
    .map(({ path, contents }) => ({ path, contents, type: path.endsWith(".js") ? "ESModule" : "CompiledWasm" }))
    .sort((a, b) => b.type.localeCompare(a.type));
  const worker = new Miniflare({
    modules,
    modulesRoot: "worker",
    compatibilityDate: "2026-04-01",
    cf: false,
    ...settings,
  });
  await worker.ready;
  return worker;
}
