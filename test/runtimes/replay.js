// Runs unchanged in every runtime: pushes a recording of planes and PCM into an analyser.

export const RECORDING = { width: 320, height: 180, frameRate: 12.5, sampleRate: 44100 };

/** The recording is, for each frame, its I420 planes and then its mono float samples. Returns the result's JSON. */
export async function replay(createAnalyser, buffer, backend) {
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
  return JSON.stringify(await analyser.finish());
}
