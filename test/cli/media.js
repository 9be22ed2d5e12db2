import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { folderWith } from "../support/command.js";

/** A WAV file of a tone: the quickest thing to scan, and told apart by its duration. */
export function wav(seconds) {
  const rate = 8000;
  const samples = Int16Array.from({ length: seconds * rate }, (_, i) => 5000 * Math.sin(i / 5));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([
    Buffer.from("RIFF"),
    words(36 + samples.byteLength),
    Buffer.from("WAVEfmt "),
    words(16, 0x10001, rate, rate * 2, 0x100002),
    Buffer.from("data"),
    words(samples.byteLength),
    Buffer.from(samples.buffer),
  ]);
}

export const durationIn = (...path) => Math.round(JSON.parse(readFileSync(join(...path), "utf8")).media.duration);

/** An ffmpeg that holds back work on a file named slow.* until `release`, so that a test can act in mid-file. */
export function heldFfmpeg() {
  const real = execFileSync("which", ["ffmpeg"], { encoding: "utf8" }).trim();
  const folder = folderWith();
  const script = `#!/bin/sh
case "$*" in *slow.*)
  echo $$ >> "${folder}/pids"
  while [ ! -e "${folder}/released" ] && [ -e "${folder}" ]; do sleep 0.05; done
esac
exec "${real}" "$@"
`;
  writeFileSync(join(folder, "ffmpeg"), script);
  chmodSync(join(folder, "ffmpeg"), 0o755);
  const pids = join(folder, "pids");
  return {
    env: { ...process.env, PATH: `${folder}${delimiter}${process.env.PATH}` },
    held: () => (existsSync(pids) ? readFileSync(pids, "utf8").split("\n").filter(Boolean).map(Number) : []),
    release: () => writeFileSync(join(folder, "released"), ""),
  };
}
