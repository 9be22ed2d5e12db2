import { createHash } from "node:crypto";
import * as assert from "uvu/assert";
import { pictureBytes } from "../../src/kernels/pixel-backend.js";
import { openWithFfmpeg } from "../../src/media/node/open.js";
import { PictureSampler } from "../../src/picture/sampler.js";
import { newWasm } from "../support/wasm.js";

const wasm = newWasm();
const sampler = new PictureSampler(wasm);
const digest = (picture) =>
  createHash("md5")
    .update(wasm.u8(picture.pointer, pictureBytes(picture)))
    .digest("hex");

export const digests = (frame) => ({
  picture: digest(sampler.picture(frame).whole()),
  thumbnail: digest(sampler.thumbnail(frame)),
});

/** All that a source pushes, with digests in place of pixels. `sink` may add to what the sink does. */
export async function readSource(source, request = {}, sink = {}) {
  const read = { frames: [], sounds: [] };
  const connect = async (streams) => {
    read.streams = streams;
    return {
      pushFrame(frame) {
        const { time, index, damaged, repeated } = frame;
        read.frames.push({ time, index, damaged, ...(repeated && { repeated }), ...digests(frame) });
        sink.pushFrame?.(frame);
      },
      pushAudio({ time, sampleRate, channels, samples }) {
        read.sounds.push({ start: time, end: time + samples.length / channels / sampleRate, channels });
      },
      backPressure: () => sink.backPressure?.(),
    };
  };
  try {
    read.warnings = await source.read({ video: "picture", audio: true, ...request }, connect);
    return read;
  } finally {
    await source.close();
  }
}

export async function readFile(input, options = {}, request = {}, sink = {}) {
  return readSource(await openWithFfmpeg(input, options), request, sink);
}

export async function assertRefused(promise, code, message = /./) {
  const error = await promise.then(
    () => assert.unreachable(`expected ${code}`),
    (thrown) => thrown,
  );
  assert.is(error.code, code, `${error.code}: ${error.stack}`);
  assert.match(error.message, message);
  assert.not.match(error.message, "\n");
}
