import { inMicroseconds } from "../core/numbers.js";
import type { Span } from "../core/result.js";
import type { Pcm } from "./source.js";

/** The part of the sound that lies in the span, if any. */
export function pcmWithin({ time, sampleRate, channels, samples }: Pcm, span: Span): Pcm | null {
  const first = Math.max(0, Math.round((span.start - time) * sampleRate));
  const last = Math.min(samples.length / channels, Math.round((span.end - time) * sampleRate));
  if (first >= last) return null;
  const part = samples.subarray(first * channels, last * channels);
  return { time: inMicroseconds(time + first / sampleRate), sampleRate, channels, samples: part };
}
