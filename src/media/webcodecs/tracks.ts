import type { InputAudioTrack, InputTrack, InputVideoTrack } from "mediabunny";
import { SpeechshotError } from "../../core/errors.js";
import { checkLimit, checkPictureLimits, checkSoundLimits } from "../../core/limits.js";
import type { VideoInfo } from "../../core/result.js";
import { displaySize } from "../../picture/geometry.js";
import { exactRate } from "../frame-rate.js";
import type { Frame, ReadRequest, Streams } from "../source.js";
import { type Container, unsupported } from "./container.js";

const CODEC_NAMES: Record<string, string> = {
  avc: "H.264",
  mp4v: "MPEG-4 part 2 or MPEG-2",
  ac3: "AC-3",
  eac3: "E-AC-3",
};

export type Orientation = Pick<Frame, "rotation" | "flip" | "pixelAspect">;

export interface Tracks {
  video: InputVideoTrack | null;
  audio: InputAudioTrack | null;
  /** The time on the tracks' own clock that a player shows as zero. */
  origin: number;
  /** Where the file says that each track ends. */
  ends: { video: number; audio: number };
  streams: Streams;
}

/** Picks the tracks that a player would, and refuses by name one that is needed and cannot be decoded. */
export async function chooseTracks(
  { input, dropped, startTimecode }: Container,
  request: ReadRequest,
  audioTrack?: number,
): Promise<Tracks> {
  const video = await input.getPrimaryVideoTrack();
  const audios = await input.getAudioTracks();
  const audio = audioTrack === undefined ? await input.getPrimaryAudioTrack() : audios[audioTrack];
  if (audio === undefined) {
    throw new SpeechshotError(
      "INVALID_OPTION",
      `there is no audio track ${audioTrack}: the file has ${audios.length}, counted from 0`,
    );
  }
  // What lies before zero is an encoder's priming, or was cut by an edit list.
  const origin = Math.max(0, await input.getFirstTimestamp());
  const endOf = async (track: InputTrack | null) =>
    track ? ((await track.getDurationFromMetadata()) ?? (await track.computeDuration().catch(() => 0))) - origin : 0;
  const ends = { video: await endOf(video), audio: await endOf(audio) };
  const streams = {
    duration: Math.max(0, ends.video, ends.audio) || null,
    video: video && { ...(await describeVideo(video)), startTimecode },
    audio: audio && { sampleRate: await audio.getSampleRate(), channels: await audio.getNumberOfChannels() },
  };
  if (streams.audio) checkSoundLimits(streams.audio);
  const needs = [
    { type: "video", track: video, needed: request.video !== "none" },
    { type: "audio", track: audio, needed: request.audio },
  ];
  for (const { type, track } of needs.filter(({ needed }) => needed)) {
    const missing = track ? await undecodableCodec(track) : dropped.find((other) => other.type === type)?.codec;
    if (missing) throw unsupported(`${missing} ${type}`);
  }
  if (!video && !audio) throw new SpeechshotError("NOT_MEDIA", "the file has no picture or sound that can be read");
  return { video, audio, origin, ends, streams };
}

async function undecodableCodec(track: InputTrack): Promise<string | undefined> {
  if (await track.canDecode()) return undefined;
  const codec = (await track.getCodec()) ?? String(await track.getInternalCodecId());
  const profile = await track.getCodecParameterString();
  const name = CODEC_NAMES[codec] ?? codec.toUpperCase();
  return profile?.includes(".") ? `${name} (${profile})` : name;
}

async function describeVideo(track: InputVideoTrack): Promise<Omit<VideoInfo, "frames" | "startTimecode">> {
  const [width, height] = [await track.getCodedWidth(), await track.getCodedHeight()];
  checkPictureLimits({ width, height });
  // Damage among the first packets must not hide those before it.
  const { bestGuessFrameRate, probedPacketCount } = await track
    .computeFrameRateMetrics()
    .catch(() => track.computeFrameRateMetrics({ targetPacketCount: 2 }));
  const rate = probedPacketCount > 1 ? bestGuessFrameRate : (await track.computePacketStats()).averagePacketRate;
  const exactFrameRate = exactRate(Number.isFinite(rate) && rate > 0 ? rate : 25);
  const frameRate = exactFrameRate.numerator / exactFrameRate.denominator;
  const size = displaySize({ width, height, ...(await orientationOf(track)) });
  checkLimit("frameRate", frameRate);
  checkPictureLimits(size);
  return { ...size, frameRate, exactFrameRate };
}

export async function orientationOf(track: InputVideoTrack): Promise<Orientation> {
  const { num, den } = await track.getPixelAspectRatio();
  return { rotation: await track.getRotation(), flip: await track.getFlip(), pixelAspect: num / den };
}
