import type { InputAudioTrack, InputVideoTrack } from "mediabunny";
import { checkLimit, checkPictureLimits, checkSoundLimits } from "../../core/limits.js";
import type { Span, Warning } from "../../core/result.js";
import { Scratch } from "../../core/scratch.js";
import { EVERYTHING, firstPassing } from "../../core/spans.js";
import { pcmWithin } from "../pcm.js";
import type { MediaSink, ReadRequest } from "../source.js";
import { cutShortAt, DamageWarnings, DURATION_SLACK_SECONDS, lostStreams, TIMESTAMP_JUMP } from "../warnings.js";
import { PlayerClock } from "./clock.js";
import { PlaneReader } from "./planes.js";
import { audioSamples, frameTimes, videoSamples } from "./samples.js";
import { orientationOf, type Tracks } from "./tracks.js";

/** Timestamps are rounded by less than this many seconds. */
const ROUNDING = 1e-5;

/** Pushes one stream, and yields the time that it has reached after each push. */
type Pushing = AsyncGenerator<number, void>;

/** One read of a file's tracks into a sink. */
export class Reading {
  readonly #tracks: Tracks;
  readonly #request: ReadRequest;
  readonly #sink: MediaSink;
  readonly #clock: PlayerClock;
  readonly #damage = new DamageWarnings();
  /** Where what has been decoded of each stream ends. Zero for nothing. */
  readonly #decoded = { video: 0, audio: 0 };
  #cutShort = false;

  constructor(tracks: Tracks, request: ReadRequest, sink: MediaSink, isBroadcast: boolean) {
    this.#tracks = tracks;
    this.#request = request;
    this.#sink = sink;
    this.#clock = new PlayerClock(tracks.origin, isBroadcast && !this.#partial);
  }

  get #partial(): boolean {
    return Boolean(this.#request.spans || this.#request.keyFramesOnly);
  }

  async run(): Promise<Warning[]> {
    const { video, audio } = this.#tracks;
    const streams = new Map<"video" | "audio", Pushing>();
    if (video && this.#request.video !== "none") streams.set("video", this.#pushPictures(video));
    if (audio && this.#request.audio) streams.set("audio", this.#pushSound(audio));
    await inStep([...streams.values()], this.#sink);
    const warnings = this.#damage.list;
    if (this.#partial) return warnings;
    warnings.push(...lostStreams([...streams.keys()], this.#decoded));
    const reached = Math.max(this.#decoded.video, this.#decoded.audio);
    const stated = Math.max(...[...streams.keys()].map((kind) => this.#tracks.ends[kind]));
    if (this.#clock.jumped) warnings.push(TIMESTAMP_JUMP);
    else if (this.#cutShort || stated - reached > DURATION_SLACK_SECONDS) warnings.push(cutShortAt(reached));
    return warnings;
  }

  async *#pushPictures(track: InputVideoTrack): Pushing {
    const { origin, streams } = this.#tracks;
    const { spans = EVERYTHING, keyFramesOnly = false } = this.#request;
    let times: Float64Array | undefined;
    const orientation = await orientationOf(track);
    const duration = 1 / (streams.video?.frameRate ?? 1);
    const reader = new PlaneReader();
    let frames = 0;
    let damaged = false;
    const onDamage = (restIsLost: boolean) => {
      damaged = true;
      this.#noteDamage(this.#decoded.video, restIsLost);
    };
    for (const span of spans) {
      for await (using sample of videoSamples(track, this.#onTrack(span), keyFramesOnly, onDamage)) {
        const time = this.#clock.timeOf("video", sample.timestamp, duration);
        if (time < span.start || time >= span.end) continue;
        checkLimit("seconds", time);
        checkLimit("frames", ++frames);
        checkPictureLimits(sample.visibleRect);
        // Frames are counted as they come until some are left out.
        if (this.#partial || damaged) times ??= await frameTimes(track, origin - ROUNDING);
        const index = times && firstPassing(times, (listed) => listed > sample.timestamp - ROUNDING);
        const planes = await reader.read(sample);
        sample.close();
        this.#sink.pushFrame({ ...planes, ...orientation, time, duration, index, damaged, healed: damaged });
        this.#decoded.video = time + duration;
        damaged = false;
        yield time;
      }
    }
  }

  async *#pushSound(track: InputAudioTrack): Pushing {
    const onDamage = (restIsLost: boolean) => this.#noteDamage(this.#decoded.audio, restIsLost);
    const scratch = new Scratch();
    for (const span of this.#request.spans ?? EVERYTHING) {
      for await (using sample of audioSamples(track, this.#onTrack(span), onDamage)) {
        const { sampleRate, numberOfChannels: channels, numberOfFrames } = sample;
        const time = this.#clock.timeOf("audio", sample.timestamp, sample.duration);
        checkLimit("seconds", time);
        checkSoundLimits({ sampleRate, channels });
        const buffer = scratch.floats(numberOfFrames * channels);
        sample.copyTo(buffer, { planeIndex: 0, format: "f32" });
        const pcm = pcmWithin({ time, sampleRate, channels, samples: buffer }, span);
        if (!pcm) continue;
        this.#sink.pushAudio(pcm);
        this.#decoded.audio = time + sample.duration;
        yield time;
      }
    }
  }

  #noteDamage(time: number, restIsLost: boolean): void {
    this.#damage.note(time);
    this.#cutShort ||= restIsLost;
  }

  /** A read from zero starts at the first packet without seeking, which broken timestamps would mislead. */
  #onTrack({ start, end }: Span): Span {
    const { origin } = this.#tracks;
    return { start: start > 0 ? origin + start + ROUNDING : -Infinity, end: origin + end };
  }
}

/** Runs the streams to their ends, always advancing the one that is furthest behind. */
async function inStep(streams: Pushing[], sink: MediaSink): Promise<void> {
  const reached = streams.map(() => -Infinity);
  try {
    for (let behind = Math.min(...reached); behind < Infinity; behind = Math.min(...reached)) {
      const index = reached.indexOf(behind);
      reached[index] = (await streams[index].next()).value ?? Infinity;
      await sink.backPressure();
    }
  } finally {
    await Promise.all(streams.map((stream) => stream.return()));
  }
}
