const POLL_MILLISECONDS = 50;
const LONGEST_WAIT_MILLISECONDS = 120_000;

let busy = false;

/**
 * Runs one piece of work at a time, since all requests to an isolate share its 128 MB. Resolves to undefined if the
 * turn never comes. It polls because workerd cancels a request that waits only on another request's promise.
 */
export async function inTurn<T>(work: () => Promise<T>): Promise<T | undefined> {
  const deadline = Date.now() + LONGEST_WAIT_MILLISECONDS;
  while (busy) {
    if (Date.now() > deadline) return undefined;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
  busy = true;
  try {
    return await work();
  } finally {
    busy = false;
  }
}
