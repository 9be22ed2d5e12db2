import { spawnSync } from "node:child_process";

export function hasProgram(name) {
  return spawnSync(process.platform === "win32" ? "where" : "which", [name]).status === 0;
}

/**
 * Returns `test` where the need is met. Otherwise its tests say that they skipped, or fail under .ci/run.
 * `met` defaults to whether a program of that name is on the PATH.
 */
export function needing(test, need, met = hasProgram(need)) {
  if (met) return test;
  return (name) => {
    if (process.env.SPEECHSHOT_NO_SKIPS) {
      test(name, () => {
        throw new Error(`needs ${need}`);
      });
    } else {
      console.log(`skipped, needs ${need}: ${name}`);
      test.skip(name, () => {});
    }
  };
}
