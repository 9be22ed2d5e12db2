import { cpus } from "node:os";
import { Argument, Command } from "commander";
import { compareKernels, KERNEL_NAMES } from "./compare-kernels.js";

const command = new Command("npm run bench --")
  .addArgument(new Argument("[parts...]", "what to measure").choices(["kernels", ...KERNEL_NAMES]).default(["kernels"]))
  .option("--runs <count>", "runs behind each median", Number, 5)
  .parse();
const parts: string[] = command.processedArgs[0];
const { runs } = command.opts<{ runs: number }>();

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}. Medians of ${runs} runs.`);
await compareKernels(
  KERNEL_NAMES.filter((name) => parts.includes(name) || parts.includes("kernels")),
  runs,
);
