import { spawnSync } from "node:child_process";
import { buildSync } from "esbuild";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { needing } from "../support/needs.js";

const NO_ADAPTER = 3;

// Node has no WebGPU of its own. Deno's runs on Mesa's software adapter where there is no GPU.
const [script] = buildSync({
  entryPoints: ["test/kernels/on-webgpu.js"],
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;
const { status, stdout, stderr } = spawnSync("node_modules/.bin/deno", ["run", "--allow-env", "--ext=js", "-"], {
  input: script.text,
  encoding: "utf8",
});

needing(
  test,
  "a WebGPU adapter",
  status !== NO_ADAPTER,
)("the WebGPU checks run to their end", () => assert.is(status, 0, stderr));

for (const [name, failure] of Object.entries(status === 0 ? JSON.parse(stdout) : {})) {
  test(`WebGPU: ${name}`, () => assert.is(failure, null));
}

test.run();
