// mediabunny leaves out QuickTime's timecode track, from which an editor's exports take their start.
import { Timebase } from "../../export/timecode.js";

/** Real files have a handful of boxes before and in their `moov`. */
const MOST_BOXES = 64;
const DROP_FRAME = 1;

/** The contents of each box of this type, among those that lie back to back in the blob. */
async function* boxes(blob: Blob, type: string): AsyncGenerator<Blob, undefined> {
  for (let start = 0, count = 0; start + 16 <= blob.size && count < MOST_BOXES; count++) {
    const header = await viewOf(blob.slice(start), 16);
    const isLong = header.getUint32(0) === 1;
    const size = isLong ? Number(header.getBigUint64(8)) : header.getUint32(0) || blob.size - start;
    if (String.fromCharCode(...new Uint8Array(header.buffer, 4, 4)) === type)
      yield blob.slice(start + (isLong ? 16 : 8), start + size);
    start += size;
  }
}

async function find(blob: Blob | undefined, ...path: string[]): Promise<Blob | undefined> {
  let found = blob;
  for (const type of path) found = found && (await boxes(found, type).next()).value;
  return found;
}

async function viewOf(blob: Blob, bytes: number): Promise<DataView> {
  return new DataView(await blob.slice(0, bytes).arrayBuffer());
}

/** The timecode of an MP4's or MOV's first frame, where it has one. */
export async function startTimecodeOf(file: Blob): Promise<string | null> {
  for await (const track of boxes((await find(file, "moov")) ?? new Blob(), "trak")) {
    const table = await find(track, "mdia", "minf", "stbl");
    const description = await find((await find(table, "stsd"))?.slice(8), "tmcd");
    if (!description || description.size < 25) continue;
    const [short, long] = [await find(table, "stco"), await find(table, "co64")];
    const offsets = await viewOf(short ?? long ?? new Blob(), 16);
    if (offsets.byteLength < (short ? 12 : 16)) continue;
    const sample = await viewOf(file.slice(short ? offsets.getUint32(8) : Number(offsets.getBigUint64(8))), 4);
    const format = await viewOf(description, 25);
    const exactFrameRate = { numerator: format.getUint32(16), denominator: format.getUint32(20) };
    if (
      sample.byteLength < 4 ||
      !(exactFrameRate.numerator >= exactFrameRate.denominator && exactFrameRate.denominator > 0)
    )
      continue;
    const startTimecode = format.getUint32(12) & DROP_FRAME ? "00:00:00;00" : "00:00:00:00";
    return new Timebase({ exactFrameRate, startTimecode }).timecode(sample.getUint32(0));
  }
  return null;
}
