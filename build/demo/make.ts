// Draws and voices examples/demo.mp4, and writes its labels. Needs espeak-ng, and an ffmpeg with librsvg and libx264.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Random } from "../../src/core/random.js";
import { articulate } from "./articulation.js";
import { type Line, SCENES, VOICES } from "./script.js";
import { inRoom, SAMPLE_RATE, speak } from "./sound.js";
import { frame } from "./svg.js";

const FRAME_RATE = 25;
const SAMPLES_PER_FRAME = SAMPLE_RATE / FRAME_RATE;
/** The silence at each end of a shot. */
const PAUSE_FRAMES = 6;
const ENCODING =
  "-c:v libx264 -preset slow -crf 23 -pix_fmt yuv420p -g 50 -c:a aac -b:a 64k -ar 44100 -movflags +faststart";

/** The line after a pause, cut or filled up to this many frames. By default a second pause ends it. */
function voiceTrack({ speaker, text }: Line, frames?: number): Float32Array {
  const speech = speak(text, VOICES[speaker]);
  const length = SAMPLES_PER_FRAME * (frames ?? Math.ceil(speech.length / SAMPLES_PER_FRAME) + 2 * PAUSE_FRAMES);
  return new Float32Array(length).map((_, i) => speech[i - PAUSE_FRAMES * SAMPLES_PER_FRAME] ?? 0);
}

const random = new Random(1);
const pictures: string[] = [];
const sound: Uint8Array[] = [];
const shots: { start: number; end: number; label: string }[] = [];
const turns: { start: number; end: number; speaker: string }[] = [];

for (const { label, heard, mouthed, draw } of SCENES) {
  const voice = voiceTrack(heard);
  const mouths = articulate(mouthed ? voiceTrack(mouthed, voice.length / SAMPLES_PER_FRAME) : voice, FRAME_RATE);
  const [first, last] = [pictures.length, pictures.length + mouths.length];
  pictures.push(...mouths.map((mouth, i) => frame(...draw(i / FRAME_RATE, mouth))));
  sound.push(new Uint8Array(inRoom(voice, random).buffer));
  shots.push({ start: first / FRAME_RATE, end: last / FRAME_RATE, label });
  const continued = turns.at(-1)?.speaker === heard.speaker ? turns.pop() : undefined;
  const start = continued?.start ?? (first + PAUSE_FRAMES) / FRAME_RATE;
  turns.push({ start, end: (last - PAUSE_FRAMES) / FRAME_RATE, speaker: heard.speaker });
}

const folder = mkdtempSync(join(tmpdir(), "speechshot-demo-"));
try {
  for (const [i, picture] of pictures.entries()) writeFileSync(join(folder, `${i}.svg`), picture);
  const video = ["-framerate", `${FRAME_RATE}`, "-i", join(folder, "%d.svg")];
  const audio = ["-f", "f32le", "-ar", `${SAMPLE_RATE}`, "-i", "-"];
  execFileSync("ffmpeg", ["-v", "error", "-y", ...video, ...audio, ...ENCODING.split(" "), "examples/demo.mp4"], {
    input: Buffer.concat(sound),
  });
} finally {
  rmSync(folder, { recursive: true });
}

const transitions = shots.slice(1).map(({ start }) => ({ kind: "cut", start, end: start }));
writeFileSync("examples/demo.labels.json", `${JSON.stringify({ transitions, shots, turns }, null, 2)}\n`);
