// What a caller pushes is checked here once, so that no stage reads past a plane or loops on a wild time.
import { SpeechshotError } from "../core/errors.js";
import { checkLimit, checkPictureLimits, checkSoundLimits } from "../core/limits.js";
import type { Frame, Pcm } from "../media/source.js";
import { displaySize } from "../picture/geometry.js";

function insist(holds: boolean, message: string): void {
  if (!holds) throw new SpeechshotError("INVALID_OPTION", message);
}

function isCount(value: number): boolean {
  return Number.isInteger(value) && value > 0;
}

function checkPlane(name: string, plane: Uint8Array, width: number, height: number, stride = width): void {
  const fits = plane?.BYTES_PER_ELEMENT === 1 && stride >= width && plane.length >= stride * (height - 1) + width;
  if (!fits) insist(false, `a frame's plane ${name} must hold ${height} rows of ${width} bytes, ${stride} bytes apart`);
}

export function checkFrame(frame: Frame): void {
  const { time, width, height, rotation = 0, pixelAspect = 1 } = frame;
  insist(Number.isFinite(time), "a frame's time must be a finite number");
  insist(isCount(width) && isCount(height), "a frame's width and height must be whole numbers above 0");
  insist(rotation % 90 === 0 && rotation >= 0 && rotation < 360, "a frame's rotation must be 0, 90, 180 or 270");
  insist(pixelAspect > 0, "a frame's pixelAspect must be above 0");
  checkPictureLimits(frame);
  checkPictureLimits(displaySize(frame));
  checkPlane("y", frame.y, width, height, frame.yStride);
  for (const name of ["u", "v"] as const)
    checkPlane(name, frame[name], Math.ceil(width / 2), Math.ceil(height / 2), frame.uvStride);
}

export function checkPcm(pcm: Pcm): void {
  const { time, sampleRate, channels, samples } = pcm;
  insist(Number.isFinite(time), "a sound's time must be a finite number");
  insist(sampleRate >= 1 && isCount(channels), "a sound needs a sampleRate and a number of channels");
  insist(
    samples instanceof Float32Array && samples.length % channels === 0,
    "a sound's samples must be a Float32Array of whole channels",
  );
  checkSoundLimits(pcm);
}

/** Seconds. Sound before zero is a codec's run-in, and is not heard. */
const LONGEST_RUN_IN = 10;

/** Keeps the times of both streams on the clock, and within the longest duration of each other. */
export class TimeRange {
  #earliest = Infinity;
  #latest = -Infinity;

  include(time: number): void {
    insist(time >= -LONGEST_RUN_IN, "the clock must start at zero or later");
    checkLimit("seconds", Math.max(this.#latest, time) - Math.min(this.#earliest, time));
    this.#earliest = Math.min(this.#earliest, time);
    this.#latest = Math.max(this.#latest, time);
  }
}
