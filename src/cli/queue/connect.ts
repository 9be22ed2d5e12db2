import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { causeOf, UsageError } from "../failures.js";
import type { JobData } from "./job.js";

export interface QueueFlags {
  redis: string;
  queue: string;
}

export interface Connected {
  bullmq: typeof import("bullmq");
  connection: Redis;
  queue: Queue<JobData>;
}

const RECONNECT_MS = 500;
const COMMAND_TIMEOUT_MS = 30_000;

/** A Redis that is not there at the start is an error. With `reconnect`, one that goes away later is waited for. */
export async function withQueue(
  flags: QueueFlags,
  { reconnect }: { reconnect: boolean },
  work: (connected: Connected) => Promise<void>,
): Promise<void> {
  if (!/^rediss?:\/\//.test(flags.redis) || !URL.canParse(flags.redis)) {
    throw new UsageError("--redis takes an address such as redis://HOST:6379");
  }
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((cause) => {
    if (cause.code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new Error("the queue needs two more packages beside speechshot: npm install bullmq ioredis", { cause });
  });
  let connected = false;
  let lastError: unknown;
  const connection = new Redis(flags.redis, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    commandTimeout: reconnect ? undefined : COMMAND_TIMEOUT_MS,
    retryStrategy: () => (reconnect && connected ? RECONNECT_MS : null),
  });
  connection.on("error", (error) => {
    lastError = error;
  });
  await connection.connect().catch((error) => {
    // The host alone is named, because the address may hold a password.
    throw new Error(`cannot reach Redis at ${new URL(flags.redis).host}: ${causeOf(lastError ?? error)}`);
  });
  connected = true;
  try {
    const queue = new bullmq.Queue<JobData>(flags.queue, { connection });
    // The connection's errors come here too, and fail the calls that they affect.
    queue.on("error", () => {});
    await work({ bullmq, connection, queue });
  } finally {
    connection.disconnect();
  }
}
