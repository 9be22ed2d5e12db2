import { test } from "uvu";
import * as assert from "uvu/assert";
import { liteRtModel } from "../../bench/litert.js";
import { readModelFiles } from "../../build/networks/sources.js";
import { range } from "../../src/core/numbers.js";
import { bundledFaceWeights } from "../../src/faces/bundled-weights.js";
import { INPUT_MARGIN, Network, OUTPUT_STEP } from "../../src/faces/network.js";
import { loadFaceNetworks } from "../../src/faces/networks.js";
import { pictureBytes } from "../../src/kernels/pixel-backend.js";
import { assertClose } from "../support/close.js";
import { newWasm } from "../support/wasm.js";
import { drawFaces } from "./drawn-faces.js";

const SIZE = 192;
const SIDE = SIZE + INPUT_MARGIN;

/** Our outputs and LiteRT.js's, for a model that takes RGB from `black` to 1. */
async function bothOutputs(name, black, faces) {
  const wasm = newWasm();
  const network = new Network(wasm, (await loadFaceNetworks(bundledFaceWeights))[name]);
  const picture = drawFaces(wasm, SIDE, SIDE, faces);
  const bytes = wasm.u8(picture.pointer, pictureBytes(picture));
  const rgb = range(SIDE * SIDE).flatMap((pixel) => {
    const [x, y] = [pixel % SIDE, Math.floor(pixel / SIDE)];
    const u = SIDE * SIDE + (y >> 1) * (SIDE / 2) + (x >> 1);
    const v = u + (SIDE * SIDE) / 4;
    if (x >= SIZE || y >= SIZE) {
      // The model pads with zeros, so the margin gets the grey that it reads as zero.
      [bytes[pixel], bytes[u], bytes[v]] = [black === 0 ? 16 : 126, 128, 128];
      return [];
    }
    const [luma, blue, red] = [(bytes[pixel] - 16) / 219, (bytes[u] - 128) / 224, (bytes[v] - 128) / 224];
    const colour = [luma + 1.402 * red, luma - 0.344136 * blue - 0.714136 * red, luma + 1.772 * blue];
    return colour.map((value) => black + (1 - black) * value);
  });
  const ours = network.run(picture).map((output) => Float32Array.from(output, (value) => value * OUTPUT_STEP));
  const reference = await liteRtModel(readModelFiles()[name]);
  return { ours, theirs: await reference(Float32Array.from(rgb)) };
}

test("the detector matches LiteRT.js", async () => {
  const { ours, theirs } = await bothOutputs("detector", -1, [
    { x: 60, y: 70, size: 70, angle: 0.2 },
    { x: 150, y: 130, size: 24 },
  ]);
  assert.ok(theirs[1].some((logit) => logit > 1));
  assertClose(
    ours[1].filter((_, i) => i % 8 === 0),
    theirs[1],
    0.15,
    "logits",
  );
  // Only the boxes of likely faces are ever read. They are in pixels of the input.
  const likely = range(theirs[1].length).filter((cell) => theirs[1][cell] > -2);
  const boxes = (output, stride) => likely.flatMap((cell) => [...output.subarray(cell * stride, cell * stride + 8)]);
  assertClose(boxes(ours[0], 8), boxes(theirs[0], 16), 0.2, "boxes");
});

test("the landmark network matches LiteRT.js to a fraction of an input pixel", async () => {
  const { ours, theirs } = await bothOutputs("mesh", 0, [{ x: 99, y: 92, size: 128, angle: -0.1 }]);
  assertClose(
    ours[0],
    theirs[0].filter((_, i) => i % 3 !== 2),
    0.15,
    "points",
  );
  assertClose(ours[1][0], theirs[1][0], 0.01 * theirs[1][0], "presence logit");
});

test.run();
