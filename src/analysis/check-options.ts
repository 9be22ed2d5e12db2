import { SpeechshotError } from "../core/errors.js";
import { BACKENDS, FUSIONS, METHODS, PARTS, type ScanOptions } from "../core/options.js";

type Rule = [expected: string, passes: (value: unknown, options: ScanOptions) => boolean];

function oneOf(choices: readonly unknown[]): Rule {
  return [`one of ${choices.join(", ")}`, (value) => choices.includes(value)];
}

function number(expected: string, passes: (value: number, options: ScanOptions) => boolean): Rule {
  return [expected, (value, options) => Number.isFinite(value) && passes(value as number, options)];
}

const COUNT = number("a whole number, 1 or more", (value) => Number.isInteger(value) && value >= 1);
const SECONDS = number("a number of seconds, 0 or more", (value) => value >= 0);

const RULES: { [Name in keyof ScanOptions]: Rule } = {
  only: oneOf(PARTS),
  backend: oneOf(BACKENDS),
  method: oneOf(METHODS),
  fusion: oneOf(FUSIONS),
  decoder: oneOf(["auto", "system", "embedded"]),
  sensitivity: number("a number from 0 to 1", (value) => value >= 0 && value <= 1),
  lambda: number("a number above 0", (value) => value > 0),
  minShotLength: SECONDS,
  start: SECONDS,
  end: number("a number of seconds after the start", (value, { start = 0 }) => value > start),
  audioTrack: number("a whole number, 0 or more", (value) => Number.isInteger(value) && value >= 0),
  jobs: COUNT,
  maxPixels: COUNT,
};

export function checkOptions(options: ScanOptions): void {
  for (const [name, [expected, passes]] of Object.entries(RULES)) {
    const value = options[name as keyof ScanOptions];
    if (value === undefined || passes(value, options)) continue;
    throw new SpeechshotError("INVALID_OPTION", `${name} must be ${expected}, not ${String(value)}`);
  }
}
