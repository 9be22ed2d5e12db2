// LiteRT.js under Node: the peer of the face networks in the benchmark, and their reference in tests.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { compileFunction } from "node:vm";

// Imported without its declarations, which widen the global typed-array constructors for the whole project.
const { loadAndCompile, loadLiteRt, Tensor } = await import("@litertjs/core" as string);

const FOLDER = fileURLToPath(new URL("../node_modules/@litertjs/core/wasm/", import.meta.url));

let loaded: Promise<unknown> | undefined;

/** LiteRT.js loads itself only in a page or a worker, so this supplies the two globals of a worker that it uses. */
function loadRuntime(): Promise<unknown> {
  const importScripts = (path: string) => {
    const script = compileFunction(`${readFileSync(path, "utf8")}\nreturn ModuleFactory;`, ["require", "__dirname"]);
    const factory = script(createRequire(import.meta.url), FOLDER);
    Object.assign(globalThis, { ModuleFactory: () => factory({ printErr() {} }) });
  };
  Object.assign(globalThis, { self: globalThis, importScripts });
  // It always looks for a GPU, and prints a stack trace on finding none.
  const { warn } = console;
  console.warn = () => {};
  return loadLiteRt(FOLDER).finally(() => {
    console.warn = warn;
    for (const name of ["self", "importScripts", "ModuleFactory", "Module"]) Reflect.deleteProperty(globalThis, name);
  });
}

/** Returns a function from a 192×192 RGB input to the model's outputs, on one thread. */
export async function liteRtModel(
  file: Uint8Array,
): Promise<(rgb: Float32Array<ArrayBuffer>) => Promise<Float32Array[]>> {
  loaded ??= loadRuntime();
  await loaded;
  const model = await loadAndCompile(new Uint8Array(file), { accelerator: "wasm", cpuOptions: { numThreads: 1 } });
  return async (rgb) => {
    const input = new Tensor(rgb, [1, 192, 192, 3]);
    const outputs = await model.run([input]);
    const values = outputs.map((output: { toTypedArray(): Float32Array }) => Float32Array.from(output.toTypedArray()));
    for (const tensor of [input, ...outputs]) tensor.delete();
    return values;
  };
}
