/** Both networks as text. The import is dynamic so that bundlers keep them out of the core. */
export async function bundledFaceWeights(): Promise<string> {
  return (await import("../generated/face-weights.js")).packed;
}
