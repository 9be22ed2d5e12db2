import {
  ADTS,
  BlobSource,
  FLAC,
  Input,
  type InputTrack,
  Logging,
  LogLevel,
  MATROSKA,
  MP3,
  MP4,
  MPEG_TS,
  OGG,
  QTFF,
  WAVE,
  WEBM,
} from "mediabunny";
import { SpeechshotError } from "../../core/errors.js";
import { startTimecodeOf } from "./start-timecode.js";

/** Not HLS: a playlist names other addresses. */
const FORMATS = [MP4, QTFF, MATROSKA, WEBM, WAVE, OGG, FLAC, MP3, ADTS, MPEG_TS];

/** Media that mediabunny cannot open, by its first bytes in hexadecimal. */
const OTHER_CONTAINERS = {
  AVI: /^52494646.{8}41564920/,
  MXF: /^060e2b34/,
  "MPEG-PS": /^000001ba/,
  FLV: /^464c56/,
  ASF: /^3026b275/,
};

/** The kinds of MPEG-TS picture and sound that mediabunny leaves out, by stream type. */
const TRANSPORT_CODECS: Record<number, DroppedTrack> = {
  1: { type: "video", codec: "MPEG-1" },
  2: { type: "video", codec: "MPEG-2" },
  16: { type: "video", codec: "MPEG-4 part 2" },
  17: { type: "audio", codec: "AAC in LATM" },
  51: { type: "video", codec: "VVC" },
  66: { type: "video", codec: "AVS" },
  128: { type: "audio", codec: "Blu-ray PCM" },
  131: { type: "audio", codec: "TrueHD" },
  209: { type: "video", codec: "Dirac" },
  234: { type: "video", codec: "VC-1" },
};

export interface DroppedTrack {
  type: InputTrack["type"];
  codec: string;
}

export interface Container {
  input: Input;
  dropped: DroppedTrack[];
  startTimecode: string | null;
}

let lastOpening: Promise<unknown> = Promise.resolve();

/** mediabunny tells of what it leaves out only in its global log, so files are opened one at a time. */
export function openContainer(blob: Blob): Promise<Container> {
  const opening = lastOpening.then(() => openAlone(blob));
  lastOpening = opening.catch(() => {});
  return opening;
}

async function openAlone(blob: Blob): Promise<Container> {
  if (blob.size === 0) throw new SpeechshotError("INPUT_EMPTY", "the file is empty");
  const head = await readHead(blob);
  const input = new Input({ source: new BlobSource(blob), formats: FORMATS });
  const notes: string[] = [];
  Logging.level = LogLevel.Errors;
  const stopListening = Logging.on("warn", ([note]) => notes.push(String(note)));
  try {
    await input.getTracks();
    return { input, dropped: notes.flatMap(droppedTrack), startTimecode: await startTimecodeOf(blob) };
  } catch (cause) {
    input.dispose();
    if (cause instanceof SpeechshotError) throw cause;
    const other = Object.entries(OTHER_CONTAINERS).find(([, start]) => start.test(head));
    throw other
      ? unsupported(`${other[0]} files`)
      : new SpeechshotError("NOT_MEDIA", "not a video or audio file", { cause });
  } finally {
    stopListening();
  }
}

async function readHead(blob: Blob): Promise<string> {
  try {
    const head = new Uint8Array(await blob.slice(0, 12).arrayBuffer());
    return Array.from(head, (byte) => byte.toString(16).padStart(2, "0")).join("");
  } catch (cause) {
    throw new SpeechshotError("INPUT_UNREADABLE", `the file cannot be read: ${(cause as Error).message}`, { cause });
  }
}

/** Throws for a note that means that the times or the tracks would be wrong. */
function droppedTrack(note: string): DroppedTrack[] {
  if (note.startsWith("Unsupported edit list")) throw unsupported("edit lists with several parts or a change of speed");
  if (note.includes("unsupported content encoding")) throw unsupported("compressed or encrypted Matroska tracks");
  const track = TRANSPORT_CODECS[Number(note.match(/stream_type (0x\w+)/)?.[1])];
  return track ? [track] : [];
}

export function unsupported(what: string): SpeechshotError {
  return new SpeechshotError("UNSUPPORTED_CODEC", `this browser cannot decode ${what}`);
}
