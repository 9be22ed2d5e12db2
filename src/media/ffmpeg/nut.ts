// NUT is the one container in which every ffmpeg writes raw pictures and sound with their timestamps.
import { pictureBytes } from "../../kernels/pixel-backend.js";
import type { ByteQueue } from "./byte-queue.js";
import { Fields, malformed } from "./nut-fields.js";
import {
  INVALID,
  type MainHeader,
  type RawFormat,
  readMainHeader,
  readStreamHeader,
  START_BYTE,
  type StreamHeader,
} from "./nut-headers.js";

const SIGNATURE_BYTES = "nut/multimedia container\0".length;
const START_CODE_BYTES = 8;
const CHECKSUM_BYTES = 4;
/** Larger packets have a second checksum, and larger frames elide nothing. */
const SMALL_BYTES = 4096;
const MOST_BYTES = 64 * 1024 * 1024;
// The second byte of a start code.
const [MAIN, STREAM, SYNCPOINT] = [0x4d, 0x53, 0x4b];
// Which fields a frame's header has.
const [PTS, STREAM_ID, SIZE, CHECKSUM, RESERVED, ELISION, MATCH_TIME, FLAGS] = [8, 16, 32, 64, 128, 1024, 2048, 4096];

export interface NutFrame {
  format: RawFormat;
  time: number;
}

interface Pending extends NutFrame {
  elided: Uint8Array;
  storedBytes: number;
}

/** Reads I420 pictures and float PCM from a queue, as they become whole. */
export class NutReader {
  readonly #queue: ByteQueue;
  readonly #streams: (StreamHeader & { pts: number })[] = [];
  #begun = false;
  #main: MainHeader | undefined;
  #pending: Pending | undefined;

  constructor(queue: ByteQueue) {
    this.#queue = queue;
  }

  /** Whether the bytes so far stop in the middle of something. */
  get unfinished(): boolean {
    return this.#pending !== undefined || this.#queue.length > 0;
  }

  /** The next frame, once all of it has come. It stays next until it is taken. */
  peek(): NutFrame | undefined {
    while (!this.#pending) if (!this.#advance()) return undefined;
    return this.#queue.length >= this.#pending.storedBytes ? this.#pending : undefined;
  }

  /** The bytes of the frame that `peek` gave, valid until more are queued. */
  take(): Uint8Array {
    const { elided, storedBytes } = this.#pending as Pending;
    this.#pending = undefined;
    const stored = this.#queue.take(storedBytes);
    return elided.length === 0 ? stored : Uint8Array.of(...elided, ...stored);
  }

  /** Reads one header, if all of it has come. */
  #advance(): boolean {
    if (this.#queue.length === 0) return false;
    const bytes = this.#queue.peek();
    const fields = new Fields(bytes);
    if (!this.#begun) fields.position = SIGNATURE_BYTES;
    else if (bytes[0] === START_BYTE) this.#readPacket(fields, bytes);
    else this.#readFrameHeader(fields);
    if (fields.exhausted) return false;
    this.#begun = true;
    this.#queue.take(fields.position);
    return true;
  }

  #readPacket(fields: Fields, bytes: Uint8Array): void {
    fields.position = START_CODE_BYTES;
    const size = fields.within(CHECKSUM_BYTES, MOST_BYTES, "a packet's size");
    fields.position += size + (size > SMALL_BYTES ? CHECKSUM_BYTES : 0);
    if (fields.exhausted) return;
    const body = new Fields(bytes.subarray(fields.position - size, fields.position - CHECKSUM_BYTES));
    if (bytes[1] === MAIN) {
      this.#main = readMainHeader(body);
    } else if (bytes[1] === STREAM) {
      const header = readStreamHeader(body, this.#mainHeader());
      this.#streams[header.id] ??= { ...header, pts: 0 };
    } else if (bytes[1] === SYNCPOINT) {
      this.#synchronise(body.unsigned());
    }
    if (body.exhausted) throw malformed("a header is incomplete");
  }

  #synchronise(timestamp: number): void {
    const { timeBases } = this.#mainHeader();
    const from = timeBases[timestamp % timeBases.length];
    const ticks = BigInt(Math.floor(timestamp / timeBases.length)) * BigInt(from.numerator);
    this.#streams.forEach((stream) => {
      const to = stream.timeBase;
      stream.pts = Number((ticks * BigInt(to.denominator)) / (BigInt(from.denominator) * BigInt(to.numerator)));
    });
  }

  #readFrameHeader(fields: Fields): void {
    const { frameCodes, elisions } = this.#mainHeader();
    const code = frameCodes[fields.byte()];
    const flags = code.flags & FLAGS ? code.flags ^ fields.unsigned() : code.flags;
    const stream = this.#streams[flags & STREAM_ID ? fields.unsigned() : code.stream];
    const codedPts = flags & PTS ? fields.unsigned() : undefined;
    const size = code.sizeRemainder + (flags & SIZE ? fields.unsigned() * code.sizeMultiple : 0);
    if (flags & MATCH_TIME) fields.skip(1);
    const elision = flags & ELISION ? fields.unsigned() : code.elision;
    fields.skip(flags & RESERVED ? fields.unsigned() : code.reserved);
    if (flags & CHECKSUM) fields.position += CHECKSUM_BYTES;
    if (fields.exhausted) return;

    const elided = elisions[size > SMALL_BYTES ? 0 : elision];
    if (flags & INVALID || !stream || !elided || elided.length > size) throw malformed("a frame's header is wrong");
    const { format, timeBase } = stream;
    const fits = format.kind === "video" ? size === pictureBytes(format) : size % (4 * format.channels) === 0;
    if (!fits || size > MOST_BYTES) throw malformed(`a frame has ${size} bytes`);
    stream.pts = codedPts === undefined ? stream.pts + code.ptsDelta : fullPts(codedPts, stream.pts, stream.ptsPeriod);
    const time = (stream.pts * timeBase.numerator) / timeBase.denominator;
    this.#pending = { format, time, elided, storedBytes: size - elided.length };
  }

  #mainHeader(): MainHeader {
    if (!this.#main) throw malformed("the main header is missing");
    return this.#main;
  }
}

/** A coded timestamp below the period is the low part of the one nearest the last. */
function fullPts(coded: number, last: number, period: number): number {
  if (coded >= period) return coded - period;
  const lowest = last - Math.floor((period - 1) / 2);
  return lowest + ((((coded - lowest) % period) + period) % period);
}
