import { execFileSync } from "node:child_process";
import type { Random } from "../../src/core/random.js";

export const SAMPLE_RATE = 22050;

/** An espeak-ng voice, its pitch (0 to 99) and its words a minute. */
export interface Voice {
  name: string;
  pitch: number;
  speed: number;
}

/** The spoken text, without the silence that espeak-ng leaves after it. */
export function speak(text: string, { name, pitch, speed }: Voice): Float32Array {
  const wave = execFileSync("espeak-ng", ["-v", name, "-p", `${pitch}`, "-s", `${speed}`, "--stdout", text]);
  const output = ["-f", "f32le", "-ar", `${SAMPLE_RATE}`, "-"];
  const bytes = execFileSync("ffmpeg", ["-v", "error", "-i", "-", ...output], { input: wave, maxBuffer: 1e8 });
  const samples = new Float32Array(Uint8Array.from(bytes).buffer);
  return samples.subarray(0, samples.findLastIndex((sample) => Math.abs(sample) > 0.005) + 1);
}

/** Two resonators in series, which keep the band from `low` to `high` hertz. */
export function bandPass(samples: Float32Array, low: number, high: number): Float32Array {
  const centre = Math.sqrt(low * high);
  const angle = (2 * Math.PI * centre) / SAMPLE_RATE;
  const damping = (Math.sin(angle) * (high - low)) / (2 * centre);
  const resonate = (input: Float32Array) => {
    let [last, beforeLast] = [0, 0];
    return input.map((sample, i) => {
      const drive = damping * (sample - (input[i - 2] ?? 0));
      [last, beforeLast] = [(drive + 2 * Math.cos(angle) * last - (1 - damping) * beforeLast) / (1 + damping), last];
      return last;
    });
  };
  return resonate(resonate(samples));
}

/** The voice as a microphone in a room hears it: with a few soft echoes, over a low hum. */
export function inRoom(voice: Float32Array, random: Random): Float32Array {
  const echoes = [0.013, 0.021, 0.034, 0.047].map((seconds) => Math.round(seconds * SAMPLE_RATE));
  const tone = bandPass(
    voice.map(() => random.normal()),
    60,
    1500,
  );
  return voice.map((sample, i) =>
    echoes.reduce(
      (total, delay, n) => total + ((voice[i - delay] ?? 0) * 0.08) / (n + 1),
      0.7 * sample + 0.006 * tone[i],
    ),
  );
}
