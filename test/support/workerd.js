import { once } from "node:events";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import WebSocket from "ws";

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

/**
 * Starts the example Worker. `peak` has the most bytes of WASM memory that it has held, and the most of JavaScript
 * heap and buffers that the inspector has seen as a response ended. Both count what is not yet collected.
 */
export async function startMeteredWorker() {
  const worker = await startWorker("test/support/metered-worker.js", { inspectorPort: 0 });
  const targets = await (await fetch(`http://${(await worker.getInspectorURL()).host}/json`)).json();
  const inspector = new WebSocket(targets.find(({ id }) => id.includes("user")).webSocketDebuggerUrl);
  await once(inspector, "open");
  const waiting = [];
  inspector.on("message", (data) => {
    const { id, result } = JSON.parse(data);
    waiting[id]?.(result);
  });
  const heapUsage = () =>
    new Promise((resolve) =>
      inspector.send(JSON.stringify({ id: waiting.push(resolve) - 1, method: "Runtime.getHeapUsage" })),
    );
  const peak = { wasm: 0, javaScript: 0 };
  return {
    peak,
    async post(body, init) {
      const response = await worker.dispatchFetch("http://localhost/", { method: "POST", body, ...init });
      const { totalSize, backingStorageSize } = await heapUsage();
      peak.wasm = Math.max(peak.wasm, Number(response.headers.get("WASM-Bytes")));
      peak.javaScript = Math.max(peak.javaScript, totalSize + backingStorageSize);
      return response;
    },
    /** Once for each worker. No upload is scanned until all have arrived. */
    postTogether(bodies) {
      return Promise.all(bodies.map((body) => this.post(body, { headers: { Together: `${bodies.length}` } })));
    },
    dispose() {
      inspector.close();
      return worker.dispose();
    },
  };
}
