import {
  type AudioSample,
  AudioSampleSink,
  type EncodedPacket,
  EncodedPacketSink,
  type InputAudioTrack,
  type InputTrack,
  type InputVideoTrack,
  type VideoSample,
  VideoSampleSink,
} from "mediabunny";
import { SpeechshotError } from "../../core/errors.js";
import type { Span } from "../../core/result.js";

/** Decoding starts again no nearer than this many seconds to where it failed. */
const PAST_DAMAGE = 0.1;

type Sample = VideoSample | AudioSample;

/** Samples from a time on the track's own clock. The receiver closes them. */
type Decode<T extends Sample> = (from: number) => AsyncIterable<T | null>;

/** Told whether the container is too damaged to be read any further. */
type OnDamage = (restIsLost: boolean) => void;

export function videoSamples(
  track: InputVideoTrack,
  span: Span,
  keysOnly: boolean,
  onDamage: OnDamage,
): AsyncIterable<VideoSample> {
  const sink = opaque(new VideoSampleSink(track));
  const decode: Decode<VideoSample> = (from) =>
    keysOnly ? sink.samplesAtTimestamps(keyTimes(track, from, span.end)) : sink.samples(from, span.end);
  return pastDamage(track, span, decode, onDamage);
}

/**
 * Drops WebM's alpha, which mediabunny would merge in workers made from blobs: slow, and forbidden by a strict policy.
 * This reaches into the bundled version's internals, until it has an option for that.
 */
function opaque(sink: VideoSampleSink): VideoSampleSink {
  const internals = sink as unknown as {
    _createDecoder(...args: unknown[]): Promise<{ decode(packet: EncodedPacket): void }>;
  };
  const createDecoder = internals._createDecoder.bind(sink);
  internals._createDecoder = async (...args) => {
    const decoder = await createDecoder(...args);
    const decode = decoder.decode.bind(decoder);
    decoder.decode = (packet) => decode(packet.sideData.alpha ? packet.clone({ sideData: {} }) : packet);
    return decoder;
  };
  return sink;
}

export function audioSamples(track: InputAudioTrack, span: Span, onDamage: OnDamage): AsyncIterable<AudioSample> {
  const sink = new AudioSampleSink(track);
  return pastDamage(track, span, (from) => sink.samples(from, span.end), onDamage);
}

/** A WebCodecs decoder stops at the first bad packet, so a new one takes over at the next key packet. */
async function* pastDamage<T extends Sample>(
  track: InputTrack,
  span: Span,
  decode: Decode<T>,
  onDamage: OnDamage,
): AsyncGenerator<T> {
  let reached = span.start;
  for (;;) {
    try {
      for await (const sample of decode(reached)) {
        if (!sample) continue;
        reached = Math.max(reached, sample.timestamp);
        yield sample;
      }
      return;
    } catch (error) {
      throwUnlessDamage(error);
      const next = await keyTimes(track, reached + PAST_DAMAGE, span.end)
        .next()
        .catch(throwUnlessDamage);
      onDamage(!next);
      if (!next || next.done) return;
      reached = next.value;
    }
  }
}

/** Failures that are not the media's fault. Whatever else a decoder or a demuxer throws is taken for damage. */
function throwUnlessDamage(cause: unknown): void {
  const { name, message } = cause as Error;
  if (name === "NotReadableError" || name === "NotFoundError") {
    throw new SpeechshotError("INPUT_UNREADABLE", "the file changed or vanished while it was read", { cause });
  }
  if (name === "NotSupportedError" || name === "QuotaExceededError") {
    throw new SpeechshotError("DECODER_FAILED", `the browser's decoder stopped: ${message}`, { cause });
  }
}

async function* keyTimes(track: InputTrack, from: number, end: number): AsyncGenerator<number> {
  const packets = new EncodedPacketSink(track);
  const options = { verifyKeyPackets: true };
  let packet = (await packets.getKeyPacket(from, options)) ?? (await packets.getFirstKeyPacket(options));
  for (; packet && packet.timestamp < end; packet = await packets.getNextKeyPacket(packet, options)) {
    if (packet.timestamp >= from) yield packet.timestamp;
  }
}

/** The time of every frame that a full read would show, in order, without decoding. */
export async function frameTimes(track: InputVideoTrack, from: number): Promise<Float64Array> {
  const packets = new EncodedPacketSink(track);
  const first = await packets.getFirstKeyPacket({ verifyKeyPackets: true });
  if (!first) return new Float64Array(0);
  const times: number[] = [];
  try {
    for await (const { timestamp } of packets.packets(first, undefined, { metadataOnly: true })) {
      if (timestamp >= Math.max(from, first.timestamp)) times.push(timestamp);
    }
  } catch (error) {
    // Decoding stops, and says so, at the same place.
    throwUnlessDamage(error);
  }
  return Float64Array.from(times).sort();
}
