// A process that analyses the raw frames on its standard input with the sound of the file that is named, and prints
// the milliseconds of CPU that took on all its threads, loading and compiling included.
import { readFileSync, readSync } from "node:fs";
import type { Api } from "../../src/api.js";
import { pictureBytes } from "../../src/kernels/pixel-backend.js";
import { planesOf } from "../../src/picture/planes.js";
import { DIST, run } from "./processes.js";

/** Frames are read this many at a time: too many for a cache, too few to fill the memory. */
const BATCH_FRAMES = 50;
const SAMPLE_RATE = 48000;
const CHANNELS = 2;

const file = process.argv[2];
const probe = run("ffprobe", ["-v", "error", "-select_streams", "v:0", "-show_streams", "-of", "json", file]);
const { width, height, avg_frame_rate } = JSON.parse(String(probe.stdout)).streams[0];
const [frames, seconds] = avg_frame_rate.split("/").map(Number);
const { stdout } = run("ffmpeg", ["-i", file, "-f", "f32le", "-ar", `${SAMPLE_RATE}`, "-ac", `${CHANNELS}`, "-"]);
const sound = new Float32Array(stdout.buffer, stdout.byteOffset, stdout.length / 4);
const frameBytes = pictureBytes({ width, height });
const batch = new Uint8Array(BATCH_FRAMES * frameBytes);
const timeOf = (frame: number) => (frame * seconds) / frames;
const sampleAt = (frame: number) => CHANNELS * Math.round(timeOf(frame) * SAMPLE_RATE);

/** Linux's count, for this thread alone: the compiler's threads go on while it reads. */
const threadMilliseconds = () => Number.parseInt(readFileSync("/proc/thread-self/schedstat", "utf8"), 10) / 1e6;
let readingMilliseconds = 0;

/** How many bytes came. */
function readBatch(): number {
  readingMilliseconds -= threadMilliseconds();
  let filled = 0;
  for (let count = 1; count > 0 && filled < batch.length; filled += count)
    count = readSync(0, batch, filled, batch.length - filled, null);
  readingMilliseconds += threadMilliseconds();
  return filled;
}

const start = process.cpuUsage();
const { createAnalyser }: Api = await import(`${DIST}index.js`);
const analyser = await createAnalyser({ backend: "wasm" });
for (let frame = 0, filled = readBatch(); filled > 0; filled = readBatch()) {
  for (let at = 0; at < filled; at += frameBytes, frame++) {
    const time = timeOf(frame);
    analyser.pushFrame({ time, ...planesOf(batch.subarray(at), { width, height }) });
    const samples = sound.subarray(sampleAt(frame), sampleAt(frame + 1));
    analyser.pushAudio({ time, sampleRate: SAMPLE_RATE, channels: CHANNELS, samples });
  }
}
await analyser.finish();
const { user, system } = process.cpuUsage(start);
console.log((user + system) / 1000 - readingMilliseconds);
