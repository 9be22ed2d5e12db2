// The example worker, which also tells in a header the most WASM memory that it has held, garbage included.
import example from "../../examples/worker/index.ts";

const everyMemory = [];
/** The memories that were uncollected when the latest was made. They are held until their final size is known. */
let together = [];
let peak = 0;
let arrived = 0;

function noted(instance) {
  everyMemory.push(new WeakRef(Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory)));
  together = everyMemory.flatMap((memory) => memory.deref() ?? []);
  return instance;
}

const { instantiate } = WebAssembly;
WebAssembly.instantiate = (...args) => instantiate(...args).then(noted);
WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct: (Instance, args) => noted(new Instance(...args)) });

/** Local workerd serves HTTP on the scan's thread, and drops a connection whose headers it has not read in 15 s. */
async function awaitCompanions({ headers }) {
  const count = Number(headers.get("Together") ?? 1);
  if (count === 1) return;
  arrived++;
  while (arrived < count) await new Promise((resolve) => setTimeout(resolve, 10));
}

export default {
  async fetch(...args) {
    await awaitCompanions(args[0]);
    const response = await example.fetch(...args);
    peak = Math.max(
      peak,
      together.splice(0).reduce((bytes, memory) => bytes + memory.buffer.byteLength, 0),
    );
    response.headers.set("WASM-Bytes", peak);
    return response;
  },
};
