import { spawnSync } from "node:child_process";
import { chromium } from "playwright-core";
import { preview } from "vite";
import { needing } from "./needs.js";

const executablePath = process.env.CHROMIUM ?? spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout?.trim();

export const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

export const needingChromium = (test) => needing(test, "chromium", Boolean(executablePath));

export function launchChromium() {
  return chromium.launch({ executablePath, args: ["--enable-unsafe-webgpu"] });
}

/** Serves a folder on loopback. */
export async function serve(folder, headers = { "Content-Security-Policy": STRICT_POLICY }) {
  const server = await preview({
    configFile: false,
    logLevel: "silent",
    appType: "mpa",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0, headers },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** Opens a page, and notes what it fetches, the workers that it starts, and its errors and policy violations. */
export async function visit(browser, url, settings) {
  const page = await browser.newPage(settings);
  const seen = { requests: [], workers: [], errors: [] };
  page.context().on("request", (request) => seen.requests.push(request.url()));
  page.on("worker", (worker) => seen.workers.push(worker.url()));
  page.on("pageerror", (error) => seen.errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.location().url.endsWith("favicon.ico")) seen.errors.push(message.text());
  });
  await page.goto(url);
  return { page, ...seen };
}
