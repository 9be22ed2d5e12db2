// Runs unchanged in every runtime: pushes a recording of planes and PCM into an analyser.

export const RECORDING = { width: 320, height: 180, frameRate: 12.5, sampleRate: 44100 };

/** Every public kernel's output on the recording's first bytes. */
async function runKernels(createKernels, buffer, backend) {
  const adapter = backend === "webgpu" ? await globalThis.navigator?.gpu?.requestAdapter() : undefined;
  const kernels = await createKernels({ device: await adapter?.requestDevice() });
  const pictures = { data: new Uint8Array(buffer, 24_000, 4 * 1152), width: 32, height: 24 };
  const values = Float32Array.from(pictures.data, (byte) => byte / 255);
  const svm = { kernel: "rbf", gamma: 2, vectors: [[0.1, 0.5]], coefficients: [1], bias: 0 };
  const outputs = [
    await kernels.histograms(pictures),
    await kernels.lipMasks(pictures),
    kernels.mfcc(values, { sampleRate: 16000 }).cepstra,
    kernels.correlate(values, values, 1152),
    kernels.scoreSvm(svm, values.subarray(0, 100)),
    kernels.bic(values, { dimensions: 3, blockFrames: 64, sideBlocks: 2 }),
  ];
  kernels.dispose();
  return outputs.map((output) => [...output]);
}

/** The recording is, for each frame, its I420 planes and then its mono float samples. Returns the result's JSON. */
export async function replay({ createAnalyser, createKernels }, buffer, backend) {
  const { width, height, frameRate, sampleRate } = RECORDING;
  const analyser = await createAnalyser({ backend, detail: true });
  let offset = 0;
  const take = (Values, count) => {
    const values = new Values(buffer, offset, count);
    offset += values.byteLength;
    return values;
  };
  for (let frame = 0; offset < buffer.byteLength; frame++) {
    const time = frame / frameRate;
    const [y, u, v] = [1, 4, 4].map((share) => take(Uint8Array, (width * height) / share));
    analyser.pushFrame({ time, width, height, y, u, v });
    analyser.pushAudio({ time, sampleRate, channels: 1, samples: take(Float32Array, sampleRate / frameRate) });
    await analyser.backPressure();
  }
  if (analyser.backend !== backend) throw new Error(`it ran on ${analyser.backend}`);
  return JSON.stringify({ ...(await analyser.finish()), kernels: await runKernels(createKernels, buffer, backend) });
}
