function isPeak(values: ArrayLike<number>, at: number, reach: number): boolean {
  for (let away = 1; away <= reach; away++) {
    if (at >= away && values[at - away] >= values[at]) return false;
    if (at + away < values.length && values[at + away] > values[at]) return false;
  }
  return true;
}

/** The places whose value is the first greatest for `reach` places each way. */
export function peaksOf(values: ArrayLike<number>, reach: number): number[] {
  const peaks: number[] = [];
  for (let at = 0; at < values.length; at++) if (isPeak(values, at, reach)) peaks.push(at);
  return peaks;
}
