import { fstatSync, readSync } from "node:fs";
import type { Size } from "../../picture/geometry.js";

const MOST_BOXES = 16;

interface Extent {
  start: number;
  end: number;
}

/**
 * The sizes that an MP4's track headers state, and none for any other file. They are only a hint, which saves
 * starting ffmpeg twice where it proves right.
 */
export function mp4Sizes(descriptor: number): Size[] {
  const bytesAt = (position: number): Buffer => {
    const bytes = Buffer.alloc(16);
    readSync(descriptor, bytes, 0, bytes.length, position);
    return bytes;
  };
  const boxesIn = ({ start, end }: Extent, type: string): Extent[] => {
    const found: Extent[] = [];
    for (let at = start, count = 0; at < end && count < MOST_BOXES; count++) {
      const header = bytesAt(at);
      const size = header.readUInt32BE(0) === 1 ? Number(header.readBigUInt64BE(8)) : header.readUInt32BE(0);
      if (size < 8 || at + size > end) break;
      if (header.toString("latin1", 4, 8) === type) found.push({ start: at + 8, end: at + size });
      at += size;
    }
    return found;
  };
  const file = [{ start: 0, end: fstatSync(descriptor).size }];
  const headers = ["moov", "trak", "tkhd"].reduce((boxes, type) => boxes.flatMap((box) => boxesIn(box, type)), file);
  // A track header ends in its width and height, in 16.16 fixed point.
  return headers
    .map(({ end }) => bytesAt(end - 8))
    .map((bytes) => ({ width: bytes.readUInt16BE(0), height: bytes.readUInt16BE(4) }));
}
