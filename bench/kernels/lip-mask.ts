import { PATCH_HEIGHT, PATCH_WIDTH } from "../../assembly/lips/constants.js";
import { createKernels } from "../../src/kernels/index.js";
import { plainLipMasks } from "../peers/lip-mask.js";
import { benchPictures } from "../pictures.js";
import type { Comparison } from "../timing.js";

const PATCHES = { width: PATCH_WIDTH, height: PATCH_HEIGHT, count: 128 };

export async function comparisons(): Promise<Comparison[]> {
  const kernels = await createKernels();
  const data = benchPictures(PATCHES);
  return [
    {
      title: `Lip masks, ${PATCHES.count} of ${PATCH_WIDTH}×${PATCH_HEIGHT}`,
      ours: () => kernels.lipMasks({ ...PATCHES, data }),
      peerName: "typed-array JavaScript",
      peer: () => plainLipMasks(data, PATCH_WIDTH, PATCH_HEIGHT),
      target: 3,
    },
  ];
}
