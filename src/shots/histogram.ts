/** How unlike two histograms of counts are, from 0 (the same) to 1 (no colour in common): Hellinger's distance. */
export function histogramDistance(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  let total = 0;
  for (let bin = 0; bin < a.length; bin++) {
    const product = a[bin] * b[bin];
    if (product > 0) shared += Math.sqrt(product);
    total += a[bin];
  }
  return Math.sqrt(Math.max(0, 1 - shared / total));
}
