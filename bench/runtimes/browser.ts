// A full scan in Chromium, beside WebCodecs decoding the same MP4.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { launchChromium, serve, visit } from "../../test/support/browser.js";
import { folderWith } from "../../test/support/command.js";
import { DIST } from "../files/processes.js";
import { beside, duration, printTable } from "../table.js";
import { mediansOf } from "../timing.js";
import type * as inPage from "./page.js";

/** `files` are by their titles. */
export async function compareInChromium(files: Record<string, string>, runs: number): Promise<void> {
  const site = folderWith({ "index.html": '<!doctype html><input type="file">' });
  buildSync({ entryPoints: ["bench/runtimes/page.ts"], outdir: site, bundle: true, format: "esm", target: "es2022" });
  symlinkSync(DIST, join(site, "dist"));
  const [server, browser] = await Promise.all([serve(site), launchChromium()]);
  // Each run has a new page, so that loading and compiling count as they do for a visitor.
  const call = async <Name extends keyof typeof inPage>(
    name: Name,
    file: string,
  ): Promise<Awaited<ReturnType<(typeof inPage)[Name]>>> => {
    const { page } = await visit(browser, server.url);
    await page.setInputFiles("input", file);
    return page.evaluate(`import("./page.js").then((page) => page.${name}())`).finally(() => page.close());
  };
  try {
    const rows: string[][] = [];
    for (const [title, file] of Object.entries(files)) {
      let longest = 0;
      const scan = async () => {
        const { milliseconds, longestTask } = await call("timeScan", file);
        longest = Math.max(longest, longestTask);
        return milliseconds;
      };
      const [ours, decoder] = await mediansOf([scan, () => call("timeDecoding", file)], runs);
      rows.push([title, duration(decoder), beside(ours, decoder), longest ? duration(longest) : "under 50 ms"]);
    }
    const header = ["Input", "WebCodecs alone", "Full scan", "Longest main-thread task"];
    printTable(`Chromium ${browser.version()}, wall time`, header, rows);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
