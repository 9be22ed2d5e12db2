import { SpeechshotError } from "./errors.js";

/** The most that an input may have. Each lies well above what cameras and broadcasters make. */
export const LIMITS = {
  /** Of either side of the picture, stored or displayed. */
  side: 16_384,
  pixels: 8192 * 8192,
  frameRate: 1000,
  /** A day at 60 frames a second. */
  frames: 24 * 3600 * 60,
  seconds: 24 * 3600,
  channels: 64,
  sampleRate: 768_000,
  /** Of an input that has to be copied to disk before it is decoded. */
  streamBytes: 64 * 1024 * 1024 * 1024,
} as const;

export type Limit = keyof typeof LIMITS;

const EXCESS: Record<Limit, string> = {
  side: `a side of the picture is over the limit of ${LIMITS.side} pixels`,
  pixels: `the picture is over the limit of ${Math.floor(LIMITS.pixels / 1e6)} megapixels`,
  frameRate: `the frame rate is over the limit of ${LIMITS.frameRate} frames a second`,
  frames: `the video is over the limit of ${LIMITS.frames} frames`,
  seconds: `the duration is over the limit of ${LIMITS.seconds / 3600} hours`,
  channels: `the sound is over the limit of ${LIMITS.channels} channels`,
  sampleRate: `the sample rate is over the limit of ${LIMITS.sampleRate / 1000} kHz`,
  streamBytes: `the stream is over the limit of ${LIMITS.streamBytes / 1024 / 1024 / 1024} GiB: pass a path instead`,
};

export function limitError(limit: Limit): SpeechshotError {
  return new SpeechshotError("LIMIT_EXCEEDED", EXCESS[limit]);
}

export function checkLimit(limit: Limit, value: number): void {
  if (value > LIMITS[limit]) throw limitError(limit);
}

export function checkPictureLimits({ width, height }: { width: number; height: number }): void {
  checkLimit("side", Math.max(width, height));
  checkLimit("pixels", width * height);
}

export function checkSoundLimits({ sampleRate, channels }: { sampleRate: number; channels: number }): void {
  checkLimit("sampleRate", sampleRate);
  checkLimit("channels", channels);
}
