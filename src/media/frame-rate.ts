import type { Rational } from "../core/result.js";

/** The whole or NTSC (n × 1000/1001) rate that a rate known to two decimals stands for, if any. */
export function standardRate(rate: number): Rational | null {
  const whole = Math.round(rate);
  if (whole >= 1 && Math.abs(rate - whole) < 0.005) return { numerator: whole, denominator: 1 };
  const ntsc = Math.round(rate * 1.001);
  return ntsc >= 1 && Math.abs(rate - ntsc / 1.001) < 0.006 ? { numerator: ntsc * 1000, denominator: 1001 } : null;
}

/** The standard rate, or else the rate to the nearest thousandth, in lowest terms. */
export function exactRate(rate: number): Rational {
  const thousandths = Math.max(1, Math.round(rate * 1000));
  const divisor = commonDivisor(thousandths, 1000);
  return standardRate(rate) ?? { numerator: thousandths / divisor, denominator: 1000 / divisor };
}

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}
