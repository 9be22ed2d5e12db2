import type { ScanResult } from "../core/result.js";

/** A result, with what it does not itself say about its media. */
export interface ScannedFile {
  /** The media file's name or path, as people should see it. */
  name: string;
  result: ScanResult;
  /** Where an editor finds the media. Default: `name`, as a relative URL. */
  url?: string;
  /** For the HTML report: each shot's picture as a JPEG, PNG or WebP `data:` URL, or null. */
  thumbnails?: readonly (string | null)[];
}

/** Every format takes one file, or several to put in one document. */
export type Scanned = ScannedFile | readonly ScannedFile[];

export function listOf(scanned: Scanned): readonly ScannedFile[] {
  return "result" in scanned ? [scanned] : scanned;
}

export function baseName(name: string): string {
  return name.replace(/^.*[/\\]/s, "");
}

export function stemOf(name: string): string {
  return baseName(name).replace(/(?<=.)\.[^.]*$/s, "");
}

export function titleOf(files: readonly ScannedFile[]): string {
  return files.length === 1 ? stemOf(files[0].name) : "speechshot";
}
