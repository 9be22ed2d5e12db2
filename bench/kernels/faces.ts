import { readModelFiles } from "../../build/networks/sources.js";
import { Random } from "../../src/core/random.js";
import { bundledFaceWeights } from "../../src/faces/bundled-weights.js";
import { FaceFinder } from "../../src/faces/finder.js";
import { loadFaceNetworks } from "../../src/faces/networks.js";
import { pictureBytes } from "../../src/kernels/pixel-backend.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { liteRtModel } from "../litert.js";
import type { Comparison } from "../timing.js";

/**
 * Our times include making the network's input from a picture, and reading its output. The peer's do not.
 * Its detector always runs on a square, where ours leaves out the half that a 16:9 picture does not need.
 */
export async function comparisons(wasm: Wasm): Promise<Comparison[]> {
  const random = new Random(1);
  const size = { width: 640, height: 360 };
  const pixels = Uint8Array.from({ length: pictureBytes(size) }, () => random.below(256));
  const picture = { ...size, pointer: wasm.store(pixels) };
  const region = { centreX: 320, centreY: 180, size: 200, cos: 0.96, sin: 0.28 };
  const finder = new FaceFinder(wasm, await loadFaceNetworks(bundledFaceWeights));

  const files = readModelFiles();
  const detector = await liteRtModel(files.detector);
  const mesh = await liteRtModel(files.mesh);
  const rgb = Float32Array.from({ length: 192 * 192 * 3 }, () => random.uniform());
  const shared = { peerName: "LiteRT.js", target: 2 };
  return [
    { ...shared, title: "Face detector, 16:9", ours: () => finder.detect(picture), peer: () => detector(rgb) },
    { ...shared, title: "Face landmarks", ours: () => finder.landmarks(picture, region), peer: () => mesh(rgb) },
  ];
}
