import { cpus } from "node:os";
import { Argument, Command } from "commander";
import { compareKernels, KERNEL_NAMES } from "./compare-kernels.js";
import { compareAnalysis } from "./files/analysis.js";
import { Footage } from "./files/footage.js";
import { compareInputs, compareLengths, compareSharing } from "./files/inputs.js";
import { compareScans, compareStartUp } from "./files/scans.js";
import { profileStages } from "./files/stages.js";

const DEMO = "examples/demo.mp4";

const PARTS: Record<string, () => void | Promise<void>> = {
  kernels: () => compareKernels(KERNEL_NAMES, runs),
  ...Object.fromEntries(KERNEL_NAMES.map((name) => [name, () => compareKernels([name], runs)])),
  scans: () => compareScans(mainFile(), file ? undefined : footage?.longShots(), runs),
  analysis: () => compareAnalysis(mainFile(), runs),
  stages: () => profileStages(mainFile(), runs),
  "start-up": () => compareStartUp(runs),
  browser: () => inChromium({ [file ?? (footage ? "News, 720p, 120 s" : DEMO)]: mainFile() }, runs),
  inputs: async () => {
    const files = neededFootage().variety();
    await compareInputs(files, runs);
    await inChromium(files, runs);
    await (await import("./runtimes/edge.js")).compareInEdgeWorker(files, runs);
  },
  edge: async () =>
    (await import("./runtimes/edge.js")).measureEdgeWorker(file ?? footage?.excerpt(60, 720, 2.5) ?? DEMO, runs),
  sizes: async () => (await import("./runtimes/sizes.js")).measureSizes(),
  lengths: async () => {
    compareLengths(neededFootage());
    await inChromium({ "360p, 120 min, one run": neededFootage().minutes(120) }, 0);
  },
  sharing: () => compareSharing(file ?? neededFootage().minutes(30)),
};
const DEFAULT_PARTS = ["kernels", "scans", "analysis", "stages", "start-up"];

const command: Command = new Command("npm run bench --")
  .description("Times speechshot beside its peers. Whole files are timed on dist/, so build first; they need ffmpeg.")
  .addArgument(new Argument("[parts...]", "what to measure").choices(Object.keys(PARTS)).default(DEFAULT_PARTS))
  .option("--corpus <folder>", "make the test footage from the corpus; `inputs` and `lengths` need it")
  .option("--file <video>", `time this video, instead of the test footage or ${DEMO}`)
  .option("--runs <count>", "runs behind each median", Number, 5)
  .parse();
const { corpus, file, runs } = command.opts<{ corpus?: string; file?: string; runs: number }>();
if (!Number.isInteger(runs) || runs < 1) command.error("--runs needs a whole number, 1 or more");
const footage = corpus ? new Footage(corpus) : undefined;

function mainFile(): string {
  return file ?? footage?.news() ?? DEMO;
}

async function inChromium(files: Record<string, string>, count: number): Promise<void> {
  await (await import("./runtimes/browser.js")).compareInChromium(files, count);
}

function neededFootage(): Footage {
  return footage ?? command.error("this part needs --corpus");
}

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}. Medians of ${runs} runs.`);
for (const part of command.processedArgs[0] as string[]) await PARTS[part]();
