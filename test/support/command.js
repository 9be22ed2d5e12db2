import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const CLI = resolve("dist/cli.js");

const root = realpathSync(mkdtempSync(join(tmpdir(), "speechshot-cli-")));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

/** A new folder that holds these files, given as { "a/b.txt": content }. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(root, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Every file below the folder but the stamps, so that a temporary file left behind shows. */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !(entry.parentPath.endsWith(".speechshot") && /_\w+$/.test(entry.name)))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .sort();
}

/** Starts the built command. `done` gives its exit status and what it printed. */
export function start(args, { input, program = [process.execPath], ...options } = {}) {
  const child = spawn(program[0], [...program.slice(1), CLI, ...args], options);
  const printed = { stdout: "", stderr: "" };
  for (const name of Object.keys(printed))
    child[name]?.setEncoding("utf8").on("data", (text) => (printed[name] += text));
  child.stdin?.on("error", () => {}).end(input);
  const done = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...printed })));
  return { child, printed, done };
}

export const speechshot = (args, options) => start(args, options).done;

export async function until(condition, what) {
  for (const deadline = Date.now() + 60_000; !(await condition()); await sleep(25)) {
    if (Date.now() > deadline) throw new Error(`timed out waiting for ${what}`);
  }
}
