import type { AudioInfo, Span, VideoInfo, Warning } from "../core/result.js";

/** One decoded picture: 8-bit planar 4:2:0. Its planes are read during the push and not kept. */
export interface Frame {
  /** Seconds on the clock that a player shows. */
  time: number;
  /** Seconds on screen. It matters only for the last frame. */
  duration?: number;
  /** Of the planes as stored. */
  width: number;
  height: number;
  y: Uint8Array;
  u: Uint8Array;
  v: Uint8Array;
  /** Bytes from one row to the next. Default: no padding. */
  yStride?: number;
  uvStride?: number;
  /** Degrees clockwise that make it upright. */
  rotation?: 0 | 90 | 180 | 270;
  /** Mirror it left to right, after rotating. */
  flip?: boolean;
  /** A stored pixel's width over its height. Default 1. */
  pixelAspect?: number;
  /** Luma spans 0 to 255, not 16 to 235. */
  fullRange?: boolean;
  /** The decoder concealed damage here, or lost the frames before it, so a jump in the picture is no cut. */
  damaged?: boolean;
  /** With `damaged`: a key frame, whole in itself. It starts a shot only if it differs from what preceded the damage. */
  healed?: boolean;
  /** Its place among all the video's frames. Needed only where a source leaves frames out. */
  index?: number;
  /** @internal In a `sparse` read: it was not decoded, and shows the picture before it. */
  repeated?: boolean;
}

/** Decoded sound, interleaved, from -1 to 1. It is read during the push and not kept. */
export interface Pcm {
  /** Of the first sample. */
  time: number;
  sampleRate: number;
  channels: number;
  samples: Float32Array;
}

/** What a file says of itself before it is decoded. */
export interface Streams {
  duration: number | null;
  video: Omit<VideoInfo, "frames"> | null;
  audio: AudioInfo | null;
}

export interface MediaSink {
  pushFrame(frame: Frame): void;
  pushAudio(pcm: Pcm): void;
  /** A promise that a source awaits, if it can, before pushing more. */
  backPressure(): Promise<void> | undefined;
}

export interface ReadRequest {
  /** The least that will do: a source may shrink frames to the canonical picture or to the thumbnail. */
  video: "picture" | "thumbnail" | "none";
  audio: boolean;
  /** Push key frames alone, or some of them. A seekable source with no index of its frames pushes every frame. */
  keyFramesOnly?: boolean;
  /** Frames may be a little blocky, where that decodes faster. */
  rough?: boolean;
  /** With `spans`: a frame that no other leans on may be `repeated`, where that decodes faster. */
  sparse?: boolean;
  /** Push only what lies in these ordered, disjoint spans. More than one needs a seekable source. */
  spans?: Span[];
}

export interface MediaReader {
  /**
   * Pushes each stream in time order, the two roughly in step, into the sink that `connect` makes once
   * the streams are known. A reader that has to start over connects again. Resolves to what was wrong with the file.
   */
  read(request: ReadRequest, connect: (streams: Streams) => Promise<MediaSink>): Promise<Warning[]>;
}

/** One input, opened by one decoder. */
export interface MediaSource extends MediaReader {
  /** The decoder's name, for people. */
  readonly decoder: string;
  /** Whether it can be read more than once, and in parts. */
  readonly seekable: boolean;
  close(): Promise<void>;
}
