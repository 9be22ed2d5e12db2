import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { suite } from "uvu";
import * as assert from "uvu/assert";
import { sharedCore } from "../../src/media/ffmpeg/shared-core.js";
import { DEMO } from "./support.js";

const test = suite("the ffmpeg core that scans share");
const require = createRequire(import.meta.url);
const create = require("@ffmpeg/core");
const module = new WebAssembly.Module(readFileSync(require.resolve("@ffmpeg/core/wasm")));
const demo = readFileSync(DEMO);
const file = { size: demo.length, read: (target, position) => demo.copy(target, 0, position) };

function interrupt() {
  throw new Error("interrupted");
}

function checksums(shared, options = [], onOutput = () => {}) {
  let text = "";
  const output = (bytes) => {
    onOutput();
    text += Buffer.from(bytes);
  };
  const args = [...options, "-i", "/input", "-frames:v", "3", "-f", "framecrc", "pipe:1"];
  shared.lend("/input", file, (core) => core.exec(args, output, () => {}));
  return text;
}

test("a run leaves nothing to the next, even when it is interrupted", async () => {
  const shared = await sharedCore(create, module);
  const first = checksums(shared, ["-ss", "1"]);
  assert.match(first, /^0,.*0x\w{8}$/m);
  // Enough to fill the stack many times, if their frames stayed on it.
  for (let run = 0; run < 30; run++) {
    assert.throws(() => checksums(shared, ["-copyts"], interrupt), /interrupted/);
  }
  assert.is(await sharedCore(create, module), shared);
  assert.is(checksums(shared, ["-ss", "1"]), first);
});

test.run();
