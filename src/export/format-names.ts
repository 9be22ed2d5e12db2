// Apart from the table of formats, so that a command line can be parsed without loading them.
export const FORMAT_NAMES = ["json", "csv", "edl", "otio", "rttm", "vtt", "html"] as const;

export type FormatName = (typeof FORMAT_NAMES)[number];
