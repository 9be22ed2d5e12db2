import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { needing } from "../support/needs.js";
import { clip, DECODERS, H264, pattern } from "./clips.js";
import { digests, readFile } from "./read.js";

const withFfmpeg = needing(test, "ffmpeg");

/** The first frame as stored, as another decoder would hand it to the sampler. */
function storedFrame(path, width, height) {
  const y = readFileSync(clip("stored.yuv")`-noautorotate -i ${path} -frames:v 1 -f rawvideo`);
  const chroma = Math.ceil(width / 2) * Math.ceil(height / 2);
  return { width, height, y, u: y.subarray(width * height), v: y.subarray(width * height + chroma) };
}

for (const [width, height, pixelAspect = 1] of [
  [480, 270],
  [333, 187],
  [1280, 720],
  [960, 720],
  [720, 1280],
  [1920, 1080],
  [1440, 1080, 4 / 3],
  [720, 576, 64 / 45],
  [2048, 858],
  [3840, 2160],
]) {
  withFfmpeg(`ffmpeg shrinks ${width}x${height} to the pixels that the sampler picks`, async () => {
    const [name, codec] = width % 2 ? ["odd.mkv", "-c:v ffv1"] : ["even.mp4", H264];
    const filters = `scale=${width}:${height},noise=alls=30,setsar=${pixelAspect}:max=100`;
    const path = clip(name)`${pattern(0.04)} -an -vf ${filters} ${codec}`;
    const expected = digests({ ...storedFrame(path, width, height), pixelAspect });
    for (const decoder of DECODERS) {
      const [{ picture, thumbnail }] = (await readFile(path, { decoder })).frames;
      assert.equal({ picture, thumbnail }, expected, decoder);
      const [small] = (await readFile(path, { decoder }, { video: "thumbnail" })).frames;
      assert.is(small.thumbnail, expected.thumbnail, `${decoder} thumbnail`);
    }
  });
}

test.run();
