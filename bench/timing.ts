import { median } from "../src/core/numbers.js";

/** One unit of work. A promise that it returns is awaited. */
export type Job = () => unknown;

/** A kernel of ours beside a peer that does the same work. */
export interface Comparison {
  /** With the size of the job, such as "MFCC, 1000 frames". */
  title: string;
  ours: Job;
  peerName: string;
  peer: Job;
  /** How many times faster than the peer we mean to be. */
  target: number;
}

/** Long enough to dwarf the timer's resolution, and for the warm-up to reach the optimising compiler. */
const SAMPLE_MILLISECONDS = 100;

async function millisecondsPerCall(job: Job): Promise<number> {
  const start = performance.now();
  let calls = 0;
  do {
    await job();
    calls++;
  } while (performance.now() - start < SAMPLE_MILLISECONDS);
  return (performance.now() - start) / calls;
}

/**
 * Each probe's median after one warm-up, or with no runs the warm-up's own time. They take turns, so that a busy spell
 * slows them all alike.
 */
export async function mediansOf(probes: (() => number | Promise<number>)[], runs: number): Promise<number[]> {
  const samples = probes.map((): number[] => []);
  for (let run = 0; run <= runs; run++) {
    for (const [i, probe] of probes.entries()) samples[i].push(await probe());
  }
  return samples.map((values) => median(runs === 0 ? values : values.slice(1)));
}

export function medianMilliseconds(jobs: Job[], runs: number): Promise<number[]> {
  return mediansOf(
    jobs.map((job) => () => millisecondsPerCall(job)),
    runs,
  );
}
