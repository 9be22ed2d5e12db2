/**
 * Solves a positive definite system in place, by Gauss-Jordan elimination. Each row holds its coefficients and then
 * any number of right-hand sides, which become the solutions.
 */
export function solveInPlace(system: Float64Array[]): void {
  for (const [i, pivot] of system.entries()) {
    const scale = 1 / pivot[i];
    for (let j = i; j < pivot.length; j++) pivot[j] *= scale;
    for (const row of system) {
      const factor = row[i];
      if (row !== pivot) for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
    }
  }
}
