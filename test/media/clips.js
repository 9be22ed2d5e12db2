import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Random } from "../../src/core/random.js";

export const DEMO = "examples/demo.mp4";
export const DECODERS = ["system", "embedded"];
export const H264 = "-c:v libx264 -preset ultrafast -crf 20 -pix_fmt yuv420p";

export const folder = mkdtempSync(join(tmpdir(), "media-test-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/** A template tag: runs ffmpeg to write the named file. Each value is one argument, unless it starts with a dash. */
export const clip =
  (name) =>
  (texts, ...values) => {
    const words = (text) => text.match(/\S+/g) ?? [];
    const args = texts.flatMap((text, i) => {
      const value = values[i] ?? [];
      return [...words(text), ...(String(value).startsWith("-") ? words(value) : [value].flat())];
    });
    const path = join(folder, name);
    execFileSync("ffmpeg", ["-v", "error", "-y", ...args, `file:${path}`]);
    return path;
  };

export function saved(name, ...parts) {
  const path = join(folder, name);
  writeFileSync(path, Buffer.concat(parts.map((part) => Buffer.from(part))));
  return path;
}

export function joined(name, ...paths) {
  return saved(name, ...paths.map((path) => readFileSync(path)));
}

export function truncated(name, path, share) {
  const bytes = readFileSync(path);
  return saved(name, bytes.subarray(0, Math.floor(share * bytes.length)));
}

export function overwritten(name, path, position, count) {
  const bytes = readFileSync(path);
  const random = new Random(position);
  for (let i = position; i < position + count; i++) bytes[i] = random.below(256);
  return saved(name, bytes);
}

/** Moving pictures and a tone. */
export function pattern(seconds, size = "160x90") {
  return `-f lavfi -i testsrc2=s=${size}:d=${seconds} -f lavfi -i sine=r=16000:d=${seconds}`;
}

/** Silent 16-bit mono at 8 kHz, made without ffmpeg. */
export function wav(seconds) {
  const bytes = Buffer.alloc(44 + 16000 * seconds);
  bytes.write("RIFF....WAVEfmt ....................data");
  const fields = { 4: bytes.length - 8, 16: 16, 20: 0x10001, 24: 8000, 28: 16000, 32: 0x100002, 40: bytes.length - 44 };
  for (const [position, value] of Object.entries(fields)) bytes.writeUInt32LE(value, Number(position));
  return bytes;
}
