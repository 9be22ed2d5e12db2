import type { Frame } from "../source.js";

export type Planes = Pick<Frame, "width" | "height" | "y" | "u" | "v" | "yStride" | "uvStride" | "fullRange">;

/** The part of a VideoFrame, or of mediabunny's sample, that holds pixels. */
export interface DecodedPicture {
  format: string | null;
  visibleRect: { width: number; height: number };
  colorSpace: { fullRange: boolean | null };
  allocationSize(options: VideoFrameCopyToOptions): number;
  copyTo(destination: Uint8Array, options: VideoFrameCopyToOptions): Promise<PlaneLayout[]>;
}

/** Where one component's samples lie in a buffer, counted in its elements. */
interface Grid {
  offset: number;
  across: number;
  down: number;
}

/** Reads pictures of any WebCodecs pixel format as 8-bit 4:2:0. The planes are valid until the next read. */
export class PlaneReader {
  #copy = new Uint8Array(0);
  #converted = new Uint8Array(0);

  async read(picture: DecodedPicture): Promise<Planes> {
    // A hardware frame in a format that WebCodecs cannot name can still be read as RGB.
    const options = picture.format === null ? ({ format: "RGBX" } as const) : {};
    const format = picture.format ?? "RGBX";
    const bytes = picture.allocationSize(options);
    if (this.#copy.length < bytes) this.#copy = new Uint8Array(bytes + (bytes & 1));
    const layout = await picture.copyTo(this.#copy, options);
    const { width, height } = picture.visibleRect;
    if (/^(RGB|BGR)/.test(format)) return this.#fromRgb(format, layout[0], width, height);
    const fullRange = picture.colorSpace.fullRange === true;
    return { ...this.#fromYuv(format, layout, width, height), fullRange };
  }

  #fromYuv(format: string, [luma, blue, red]: PlaneLayout[], width: number, height: number): Planes {
    const copy = this.#copy;
    const y = copy.subarray(luma.offset);
    if (format === "I420" || format === "I420A") {
      const [u, v] = [copy.subarray(blue.offset), copy.subarray(red.offset)];
      return { width, height, y, u, v, yStride: luma.stride, uvStride: blue.stride };
    }
    const planes = this.#emptyPlanes(width, height);
    const chromaWidth = Math.ceil(width / 2);
    if (format === "NV12") {
      gather(copy, { offset: blue.offset, across: 2, down: blue.stride }, 0, planes.u, chromaWidth);
      gather(copy, { offset: blue.offset + 1, across: 2, down: blue.stride }, 0, planes.v, chromaWidth);
      return { ...planes, y, yStride: luma.stride };
    }
    const extraBits = Number(format.match(/P(\d+)$/)?.[1] ?? 8) - 8;
    const samples = extraBits > 0 ? new Uint16Array(copy.buffer) : copy;
    const grid = ({ offset, stride }: PlaneLayout, across: number, rows: number): Grid => ({
      offset: offset / samples.BYTES_PER_ELEMENT,
      across,
      down: (rows * stride) / samples.BYTES_PER_ELEMENT,
    });
    const [across, rows] = [format.startsWith("I444") ? 2 : 1, format.startsWith("I420") ? 1 : 2];
    gather(samples, grid(blue, across, rows), extraBits, planes.u, chromaWidth);
    gather(samples, grid(red, across, rows), extraBits, planes.v, chromaWidth);
    if (extraBits === 0) return { ...planes, y, yStride: luma.stride };
    gather(samples, grid(luma, 1, 1), extraBits, planes.y, width);
    return planes;
  }

  /** By BT.709, which is what browsers assume on the way to RGB, in 8-bit fixed point. */
  #fromRgb(format: string, { offset, stride }: PlaneLayout, width: number, height: number): Planes {
    const copy = this.#copy;
    const planes = this.#emptyPlanes(width, height);
    const { y, u, v } = planes;
    const redAt = format.indexOf("R");
    for (let row = 0, luma = 0, chroma = 0; row < height; row++) {
      for (let column = 0, at = offset + row * stride; column < width; column++, at += 4) {
        const red = copy[at + redAt];
        const green = copy[at + 1];
        const blue = copy[at + 2 - redAt];
        y[luma++] = 16 + ((47 * red + 157 * green + 16 * blue + 128) >> 8);
        if ((row | column) & 1) continue;
        u[chroma] = 128 + ((112 * blue - 26 * red - 86 * green + 128) >> 8);
        v[chroma++] = 128 + ((112 * red - 102 * green - 10 * blue + 128) >> 8);
      }
    }
    return planes;
  }

  #emptyPlanes(width: number, height: number): Planes {
    const luma = width * height;
    const chroma = Math.ceil(width / 2) * Math.ceil(height / 2);
    if (this.#converted.length < luma + 2 * chroma) this.#converted = new Uint8Array(luma + 2 * chroma);
    const part = (start: number, length: number) => this.#converted.subarray(start, start + length);
    return { width, height, y: part(0, luma), u: part(luma, chroma), v: part(luma + chroma, chroma) };
  }
}

function gather(from: Uint8Array | Uint16Array, grid: Grid, extraBits: number, plane: Uint8Array, width: number): void {
  const { offset, across, down } = grid;
  for (let i = 0, rowStart = offset; i < plane.length; rowStart += down) {
    for (let at = rowStart, end = i + width; i < end; at += across) plane[i++] = from[at] >> extraBits;
  }
}
