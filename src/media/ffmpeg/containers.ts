/**
 * The only demuxers that may run, each with its usual extensions. None opens another file or address, as playlists,
 * concat lists and image sequences do.
 */
const CONTAINERS: Record<string, string> = {
  mov: "mp4 m4v m4a mov 3gp 3g2 f4v",
  matroska: "mkv mka webm",
  mpegts: "ts m2ts mts m2t",
  mpeg: "mpg mpeg vob",
  avi: "avi",
  mxf: "mxf",
  gxf: "gxf",
  flv: "flv",
  asf: "wmv wma asf",
  wtv: "wtv",
  rm: "rm rmvb",
  ogg: "ogv ogg oga opus",
  dv: "dv",
  nut: "nut",
  ivf: "ivf",
  yuv4mpegpipe: "y4m",
  mpegvideo: "m2v",
  h264: "h264",
  hevc: "hevc",
  gif: "",
  wav: "wav",
  w64: "w64",
  aiff: "aif aiff",
  caf: "caf",
  mp3: "mp3 mp2",
  flac: "flac",
  aac: "aac",
  ac3: "ac3",
  eac3: "eac3",
  amr: "amr",
};

export const DEMUXERS = Object.keys(CONTAINERS);

/** Lower case, without the dot. */
export const MEDIA_EXTENSIONS = Object.values(CONTAINERS).flatMap((list) => list.match(/\S+/g) ?? []);

/** Every packet has a true timestamp and a seek lands on a key frame, so that it can be read in parts. */
export function isIndexed(format: string): boolean {
  return /^(mov|matroska),/.test(format);
}

/** Its timestamps may jump, and ffmpeg starts its clock at the first of the streams that it reads. */
export function isBroadcast(format: string): boolean {
  return format === "mpegts" || format === "mpeg" || format === "ogg";
}
