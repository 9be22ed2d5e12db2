import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const DIST = new URL("../../dist/", import.meta.url);
export const COMMAND = fileURLToPath(new URL("cli.js", DIST));
export const CACHE = fileURLToPath(new URL("../../node_modules/.cache/speechshot-bench", import.meta.url));

export interface Run {
  milliseconds: number;
  stdout: Buffer;
  stderr: string;
}

/** Runs a program to its end. A failure throws, so that it is never timed as a success. */
export function run(program: string, args: string[]): Run {
  const start = performance.now();
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: 2 ** 30,
  });
  const milliseconds = performance.now() - start;
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error ?? stderr}`);
  return { milliseconds, stdout, stderr: String(stderr) };
}

export function decodeOnly(file: string, options: string[] = []): Run {
  return run("ffmpeg", ["-nostdin", "-hide_banner", "-nostats", ...options, "-i", file, "-f", "null", "-"]);
}

/** A program that scans the file through the API. */
export function scanApi(file: string, nodeOptions: string[] = []): Run {
  const program = `await (await import("${DIST}index.js")).scan(process.argv[1])`;
  return run(process.execPath, [...nodeOptions, "--input-type=module", "--eval", program, file]);
}

export function scanCommand(file: string, options: string[] = [], nodeOptions: string[] = []): Run {
  return run(process.execPath, [...nodeOptions, COMMAND, "scan", file, "--format", "json", ...options]);
}
