// The package as users get it: installed outside the checkout.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { suite } from "uvu";
import * as assert from "uvu/assert";
import * as vite from "vite";
import { needingChromium } from "../support/browser.js";
import { folderWith } from "../support/command.js";
import { hasProgram, needing } from "../support/needs.js";
import { DEMO, withChromium } from "./support.js";

const test = suite("the installed package");
const { open, openFolder } = withChromium(test);
const hasRegistry =
  spawnSync("npm", ["view", "commander", "version", "--fetch-retries=0"], { timeout: 30_000 }).status === 0;
const installed = needing(test, "the npm registry", hasRegistry);
const bundled = hasRegistry ? needingChromium(test) : installed;

const USER_FILES = {
  "package.json": '{ "private": true, "type": "module" }',
  "script.js": `import { scan } from "speechshot";
    import { toCsv } from "speechshot/export";
    import { createKernels } from "speechshot/kernels";
    (await createKernels()).dispose();
    console.log(toCsv({ name: "demo", result: await scan("demo.mp4", { end: 6 }) }));`,
  "index.html": '<!doctype html><script type="module" src="main.js"></script>',
  "main.js": `import { scan } from "speechshot";
    document.title = "This throws in a worker.";
    window.labelOf = async (bytes, options) => (await scan(bytes, { end: 6, ...options })).shots[0].label;`,
  "typed.ts": `import { type ScanResult, scan } from "speechshot";
    import { toCsv } from "speechshot/export";
    import { createKernels } from "speechshot/kernels";
    const result: ScanResult = await scan("demo.mp4", { backend: "wasm" });
    export const csv: string = toCsv({ name: "demo", result });
    export const cepstra: Float32Array = (await createKernels()).mfcc(new Float32Array(512), { sampleRate: 8000 }).cepstra;
    // @ts-expect-error
    await scan("demo.mp4", { backend: "cuda" });`,
};

function run(program, args, options) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", ...options });
  assert.is(status, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

const tool = (name) => resolve("node_modules/.bin", name);

function install(source) {
  const project = folderWith(USER_FILES);
  copyFileSync(DEMO, join(project, "demo.mp4"));
  run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", source], { cwd: project });
  return project;
}

function assertScans(project) {
  const onlyNode = folderWith();
  symlinkSync(process.execPath, join(onlyNode, "node"));
  const options = { cwd: project, env: { PATH: onlyNode }, encoding: "utf8" };
  const command = (...args) =>
    spawnSync(join(project, "node_modules/.bin/speechshot"), ["scan", "demo.mp4", ...args], options);
  const { status, stdout, stderr } = command("--end", "6", "--format", "json");
  assert.is(status, 0, stderr);
  assert.match(stderr, "decoder: embedded ffmpeg");
  assert.is(JSON.parse(stdout).shots[0].label, "speech");
  assert.match(run(process.execPath, ["script.js"], options), /,speech,/);
  assert.match(command("--backend", "webgpu").stderr, "npm install webgpu");
}

async function assertScansInPage({ page, workers, errors }, { inWorker = true, ...options } = {}) {
  await page.waitForFunction(() => window.labelOf);
  const bytes = new Uint8Array(readFileSync(DEMO));
  assert.is(await page.evaluate(([bytes, options]) => labelOf(bytes, options), [bytes, options]), "speech");
  assert.is(workers.length, Number(inWorker));
  assert.equal(errors, []);
}

test.before((context) => {
  const folder = folderWith();
  context.tarball = join(
    folder,
    run("npm", ["pack", "--ignore-scripts", "--pack-destination", folder]).trim().split("\n").at(-1),
  );
  if (hasRegistry) context.project = install(context.tarball);
});

test("publint and Are The Types Wrong find no fault", ({ tarball }) => {
  run(tool("publint"), ["run", tarball, "--strict"]);
  run(tool("attw"), [tarball, "--profile", "esm-only", "--exclude-entrypoints", "kernels.wasm"]);
});

installed("from npm pack, with no ffmpeg, the command and scan() work", ({ project }) => assertScans(project));

needing(
  test,
  "git and the npm registry",
  hasRegistry && hasProgram("git") && existsSync(".git"),
)("from a git URL, with no ffmpeg, the command and scan() work", () =>
  assertScans(install(`git+${pathToFileURL(".")}`)),
);

installed("its declarations check with no other types installed", ({ project }) => {
  run(tool("tsc"), ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts"], {
    cwd: project,
  });
});

for (const conditions of [["browser"], ["workerd", "worker", "browser"]]) {
  installed(`a ${conditions[0]} bundle imports nothing of Node's`, async ({ project }) => {
    const { metafile } = await build({
      stdin: {
        contents: ["", "/export", "/kernels"].map((path) => `export * from "speechshot${path}";`).join(""),
        resolveDir: project,
      },
      ...{ bundle: true, write: false, metafile: true, format: "esm", outdir: "out", conditions },
      external: ["node:*"],
      loader: { ".wasm": "copy" },
    });
    const imports = Object.values(metafile.inputs).flatMap((input) => input.imports);
    assert.equal(
      imports.filter(({ path }) => path.startsWith("node:")),
      [],
    );
    assert.ok(imports.some(({ path }) => path.endsWith(`/${conditions[0]}.js`)));
  });
}

bundled("a fresh Vite app scans in a worker, in dev", async ({ project }) => {
  const server = await vite.createServer({ root: project, logLevel: "silent", server: { host: "127.0.0.1", port: 0 } });
  try {
    await assertScansInPage(await open((await server.listen()).resolvedUrls.local[0]));
  } finally {
    await server.close();
  }
});

bundled("a fresh Vite app scans in a worker, once built", async ({ project }) => {
  run(tool("vite"), ["build"], { cwd: project });
  await assertScansInPage(await openFolder(join(project, "dist")));
});

async function esbuildSite(project, options) {
  const outdir = folderWith({ "index.html": USER_FILES["index.html"] });
  await build({
    entryPoints: [join(project, "main.js")],
    outdir,
    bundle: true,
    format: "esm",
    minify: true,
    ...options,
  });
  return outdir;
}

bundled("an esbuild bundle with splitting scans in a worker", async ({ project }) => {
  await assertScansInPage(await openFolder(await esbuildSite(project, { splitting: true })));
});

bundled("an esbuild bundle in one file scans in the page, or in the worker that it is given", async ({ project }) => {
  const site = await esbuildSite(project);
  await assertScansInPage(await openFolder(site), { inWorker: false });
  writeFileSync(join(site, "scan.js"), readFileSync(join(project, "node_modules/speechshot/dist/worker.js")));
  await assertScansInPage(await openFolder(site), { workerUrl: "scan.js" });
});

test.run();
