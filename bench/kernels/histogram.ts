import { createKernels } from "../../src/kernels/index.js";
import { plainHistograms } from "../peers/histogram.js";
import { benchPictures } from "../pictures.js";
import type { Comparison } from "../timing.js";

const SHAPES = [
  { width: 128, height: 72, count: 32 },
  { width: 1280, height: 720, count: 1 },
];

/** Our times include copying the pictures in and the counts out. */
export async function comparisons(): Promise<Comparison[]> {
  const kernels = await createKernels();
  return SHAPES.map((shape) => {
    const pictures = benchPictures(shape);
    return {
      title: `Histograms, ${shape.count} of ${shape.width}×${shape.height}`,
      ours: () => kernels.histograms({ ...shape, data: pictures }),
      peerName: "typed-array JavaScript",
      peer: () => plainHistograms(pictures, shape.width, shape.height),
      target: 3,
    };
  });
}
