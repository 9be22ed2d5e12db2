// The analyser alone, on frames that are already in memory, beside the CPU time that decoding them takes.
import { spawn } from "node:child_process";
import type { Api } from "../../src/api.js";
import { pictureBytes } from "../../src/kernels/pixel-backend.js";
import { duration, printTable, ratio } from "../table.js";
import { mediansOf } from "../timing.js";
import { DIST, decodeOnly, run } from "./processes.js";

/** Frames are decoded this many at a time: too many for a cache, too few to fill the memory. */
const BATCH_FRAMES = 50;
const SAMPLE_RATE = 48000;
const CHANNELS = 2;

async function* batchesOf(file: string, frameBytes: number): AsyncGenerator<Uint8Array> {
  const args = ["-v", "error", "-i", file, "-an", "-f", "rawvideo", "-pix_fmt", "yuv420p", "-"];
  const decoder = spawn("ffmpeg", args, { stdio: ["ignore", "pipe", "inherit"] });
  const batch = Buffer.alloc(BATCH_FRAMES * frameBytes);
  let filled = 0;
  for await (const chunk of decoder.stdout as AsyncIterable<Buffer>) {
    for (let used = 0; used < chunk.length; ) {
      const copied = chunk.copy(batch, filled, used);
      used += copied;
      filled = (filled + copied) % batch.length;
      if (filled === 0) yield batch;
    }
  }
  yield batch.subarray(0, filled);
}

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function analysisMilliseconds(file: string): Promise<number> {
  const { createAnalyser }: Api = await import(`${DIST}index.js`);
  const probe = run("ffprobe", ["-v", "error", "-select_streams", "v:0", "-show_streams", "-of", "json", file]);
  const { width, height, avg_frame_rate } = JSON.parse(String(probe.stdout)).streams[0];
  const [frames, seconds] = avg_frame_rate.split("/").map(Number);
  const { stdout } = run("ffmpeg", ["-i", file, "-f", "f32le", "-ar", `${SAMPLE_RATE}`, "-ac", `${CHANNELS}`, "-"]);
  const sound = new Float32Array(Uint8Array.from(stdout).buffer);
  const [lumaBytes, frameBytes] = [width * height, pictureBytes({ width, height })];
  const timeOf = (frame: number) => (frame * seconds) / frames;
  const sampleAt = (frame: number) => CHANNELS * Math.round(timeOf(frame) * SAMPLE_RATE);

  let total = 0;
  async function timed<T>(work: () => T | Promise<T>): Promise<T> {
    const start = cpuMilliseconds();
    const result = await work();
    total += cpuMilliseconds() - start;
    return result;
  }

  const analyser = await timed(() => createAnalyser({ backend: "wasm" }));
  let frame = 0;
  for await (const batch of batchesOf(file, frameBytes)) {
    await timed(() => {
      for (let at = 0; at < batch.length; at += frameBytes, frame++) {
        const time = timeOf(frame);
        const y = batch.subarray(at, at + lumaBytes);
        const u = batch.subarray(at + lumaBytes, at + 1.25 * lumaBytes);
        const v = batch.subarray(at + 1.25 * lumaBytes, at + frameBytes);
        analyser.pushFrame({ time, width, height, y, u, v });
        const samples = sound.subarray(sampleAt(frame), sampleAt(frame + 1));
        analyser.pushAudio({ time, sampleRate: SAMPLE_RATE, channels: CHANNELS, samples });
      }
    });
  }
  await timed(() => analyser.finish());
  return total;
}

function decoderMilliseconds(file: string): number {
  const { stderr } = decodeOnly(file, ["-benchmark", "-threads", "1"]);
  const [, user, system] = /utime=([\d.]+)s stime=([\d.]+)s/.exec(stderr) ?? [];
  return 1000 * (Number(user) + Number(system));
}

export async function compareAnalysis(file: string, runs: number): Promise<void> {
  const [ours, decoder] = await mediansOf([() => analysisMilliseconds(file), () => decoderMilliseconds(file)], runs);
  printTable(
    "Analysis alone, frames in memory, CPU time",
    ["Ours", "ffmpeg on one thread", "Ratio", "Target"],
    [[duration(ours), duration(decoder), ratio(ours / decoder), "0.25×"]],
  );
}
