// Each variation of the demo must scan as the demo does, through both decoders.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { scan } from "../../src/index.js";
import { assertClose } from "../support/close.js";
import { needing } from "../support/needs.js";
import { clip, DECODERS, DEMO, H264, joined, overwritten, saved } from "./clips.js";

const withFfmpeg = needing(test, "ffmpeg");
const FRAME_SECONDS = 0.04;
const COPY_SOUND = "-c:a copy";
const ONE_PICTURE = "-frames:v 1 -an";
/** From a gamma of 2.4 to the perceptual quantiser, with white at 203 nits. */
const PQ = "'st(0,pow(0.0203*pow(val/maxval,2.4),0.1593));maxval*pow((0.8359+18.85*ld(0))/(1+18.69*ld(0)),78.84)'";

const picture = (name, filters, codec = H264) => clip(name)`-i ${DEMO} -vf ${filters} ${codec} ${COPY_SOUND}`;
const sound = (name, filters, codec = "-c:a flac") => clip(name)`-i ${DEMO} -c:v copy -af ${filters} ${codec}`;

/** Two transport streams end to end, which meet in the middle of a shot. */
function spliced(name, firstOptions, secondOptions) {
  const half = (part, range, options) => clip(part)`${range} -i ${DEMO} ${H264} -c:a mp2 -ar 48000 ${options}`;
  return joined(name, half("first.ts", "-t 10", firstOptions), half("second.ts", "-ss 10", secondOptions));
}

/** The clip, with a matrix in its first track header that a player applies to the picture. */
function withMatrix(name, path, [a, b, c, d]) {
  const bytes = readFileSync(path);
  const matrix = bytes.indexOf("tkhd") + 44;
  for (const [i, value] of [a, b, 0, c, d].entries()) bytes.writeInt32BE(value * 65536, matrix + 4 * i);
  return saved(name, bytes);
}

/** The clip, with the latter part of the picture's packet at that time overwritten. */
function damagedAt(name, path, time) {
  const entries = "-v error -select_streams v -show_entries packet=pts_time,pos,size -of json".split(" ");
  const { packets } = JSON.parse(execFileSync("ffprobe", [...entries, path]));
  const { pos, size } = packets.find((packet) => Number(packet.pts_time) >= time);
  return overwritten(name, path, Number(pos) + Math.floor(size / 8), Math.floor(size / 2));
}

// Each is how to make the file, then what may differ: `shift` and `slack` in seconds, the `size`, the `warnings`.
const VARIATIONS = {
  "variable frame rate": [
    () => picture("vfr.mkv", "select='lt(mod(t,6),3)+not(mod(n,2))'", `${H264} -fps_mode vfr`),
    { slack: 0.08 },
  ],
  "12 frames a second": [() => picture("12.mp4", "fps=12,scale=480:270"), { slack: 1 / 12, size: [480, 270] }],
  "120 frames a second, repeated": [() => picture("120.mp4", "scale=320:180,fps=120"), { size: [320, 180] }],
  "a first timestamp far from zero": [() => clip("far.mkv")`-i ${DEMO} -c copy -output_ts_offset 100000`],
  "an edit list": [() => clip("edited.mp4")`-ss 1 -i ${DEMO} -c copy`, { shift: -1 }],
  "sound that starts after the picture": [
    () => clip("late-sound.mkv")`-i ${DEMO} -c:v copy -af atrim=start=1 -c:a flac`,
  ],
  "sound that starts before the picture": [() => picture("late-picture.mkv", "trim=start=1")],
  "gaps in both streams": [
    () =>
      clip("gaps.mkv")`-i ${DEMO} -vf select=not(between(t\\,9\\,10)) -af aselect=not(between(t\\,2\\,2.5))
        -fps_mode vfr ${H264} -c:a flac`,
  ],
  "timestamps that jump forward": [
    () => spliced("forward.ts", "-y", "-output_ts_offset 5000"),
    { warnings: ["DAMAGED", "TIMESTAMP_JUMP"] },
  ],
  "timestamps that jump back": [
    () => spliced("back.ts", "-output_ts_offset 5000", "-y"),
    { warnings: ["DAMAGED", "TIMESTAMP_JUMP"] },
  ],
  "timestamps that wrap round": [() => clip("wrap.ts")`-i ${DEMO} -c copy -output_ts_offset 95435`],
  "no duration in the header": [() => clip("live.mkv")`-i ${DEMO} -c copy -live 1`],

  "rotation metadata": [() => withMatrix("turned.mp4", picture("on-its-side.mp4", "transpose=cclock"), [0, 1, -1, 0])],
  "flip metadata": [() => withMatrix("flipped.mp4", picture("upside-down.mp4", "vflip"), [1, 0, 0, -1])],
  portrait: [() => picture("portrait.mp4", "crop=400:360,pad=400:600:0:120"), { size: [400, 600] }],
  "non-square pixels": [() => picture("anamorphic.mp4", "scale=480:360,setsar=4/3")],
  "an odd size, 4:4:4 and full range": [
    () => picture("odd.mp4", "scale=481:271,setsar=1", `${H264} -pix_fmt yuvj444p`),
    { size: [481, 271] },
  ],
  "10-bit 4:2:2": [() => picture("deep.mov", "scale=480:270", `${H264} -pix_fmt yuv422p10le`), { size: [480, 270] }],
  HDR: [
    () =>
      picture(
        "hdr.mp4",
        `scale=320:180,format=gbrp10le,lutrgb=r=${PQ}:g=${PQ}:b=${PQ}`,
        `${H264} -pix_fmt yuv420p10le -color_trc smpte2084 -color_primaries bt2020 -colorspace bt2020nc`,
      ),
    { size: [320, 180] },
  ],
  "black and white": [() => picture("grey.mp4", "format=gray")],
  letterboxing: [() => picture("letterbox.mp4", "pad=640:480:0:60"), { size: [640, 480] }],
  "size and channels that change mid-stream": [
    () => spliced("change.ts", "-y", "-output_ts_offset 10.01 -s 960x540 -ac 2"),
    { warnings: ["DAMAGED"] },
  ],
  "a second video stream and cover art": [
    () =>
      clip("extra.mkv")`-f lavfi -i testsrc=s=64x36:d=26 -i ${DEMO} -map 0 -map 1 -c copy -c:v:0 mpeg4
        -attach ${clip("cover.png")`-i ${DEMO} -s 1280x720 ${ONE_PICTURE}`} -metadata:s:t mimetype=image/png`,
  ],

  "8 kHz": [() => sound("8k.mkv", "aresample=8000")],
  "96 kHz": [() => sound("96k.mkv", "aresample=96000")],
  "5.1, with speech in the centre": [() => sound("surround.mkv", "pan=5.1|FC=c0", "-c:a ac3")],
  "speech on one channel only": [() => sound("right.mkv", "pan=stereo|c1=c0")],
  "one channel inverted": [() => sound("inverted.mkv", "pan=stereo|c0=c0|c1=-1*c0")],
  "very quiet sound": [() => sound("quiet.mkv", "volume=-40dB")],
  "clipped sound": [() => sound("clipped.mkv", "volume=18dB", "-c:a pcm_s16le")],

  WebM: [() => clip("demo.webm")`-i ${DEMO} -c:v libvpx -deadline realtime -cpu-used 16 -b:v 800k -c:a libopus`],
  "MPEG-PS, interlaced": [
    () =>
      clip("demo.mpg")`-i ${DEMO} -vf fps=50,trim=start_frame=1,interlace -flags +ildct+ilme -c:v mpeg2video -q:v 3`,
    { slack: 0.06 },
  ],
  AVI: [() => clip("demo.avi")`-i ${DEMO} -c:v mpeg4 -q:v 3 -c:a pcm_s16le`],
  MXF: [() => clip("demo.mxf")`-i ${DEMO} -q:v 3 -ar 48000`],

  "a damaged key frame": [
    () => damagedAt("bad-key.mp4", picture("keys.mp4", "null", `${H264} -g 50`), 10),
    { warnings: ["DAMAGED"] },
  ],
  "damage that only the next cut heals": [() => damagedAt("bad-shot.mp4", DEMO, 9), { warnings: ["DAMAGED"] }],
};

const cutsOf = ({ transitions }) => transitions.map(({ start }) => start);
const changesOf = ({ speakerChanges }) => speakerChanges.map(({ time }) => time);
const labelsOf = ({ shots }) => shots.map(({ label }) => label);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const throughBoth = (path) => Promise.all(DECODERS.map((decoder) => scan(path, { decoder })));

const clean = await scan(DEMO);

for (const [what, [make, expected = {}]] of Object.entries(VARIATIONS)) {
  const { shift = 0, slack = FRAME_SECONDS, size = [640, 360], warnings = [] } = expected;
  const shifted = (times) => times.map((time) => time + shift);
  withFfmpeg(what, async () => {
    for (const result of await throughBoth(make())) {
      assert.equal([result.media.video.width, result.media.video.height], size);
      assertClose(cutsOf(result), shifted(cutsOf(clean)), slack + 0.001, "cuts");
      assert.equal(labelsOf(result), labelsOf(clean));
      assertClose(changesOf(result), shifted(changesOf(clean)), 0.25, "speaker changes");
      assertClose(result.media.duration, clean.media.duration + shift, 0.25, "duration");
      assert.equal(codesOf(result), warnings);
    }
  });
}

withFfmpeg("sound alone gives the speaker changes, and says that there is no picture", async () => {
  const cover = clip("art.png")`-i ${DEMO} ${ONE_PICTURE}`;
  const mp3 = clip("demo.mp3")`-i ${DEMO} -i ${cover} -map 0:a -map 1 -c:v copy`;
  for (const path of [clip("demo.wav")`-i ${DEMO}`, clip("demo.flac")`-i ${DEMO} -vn`, mp3]) {
    for (const result of await throughBoth(path)) {
      assert.equal([result.media.video, result.shots, codesOf(result)], [null, [], ["NO_VIDEO"]]);
      assertClose(changesOf(result), changesOf(clean), 0.25, "speaker changes");
    }
  }
});

withFfmpeg("without sound, or in digital silence, no shot is speech or narrated", async () => {
  for (const [path, label, warnings] of [
    [clip("mute.mp4")`-i ${DEMO} -c copy -an`, null, ["NO_AUDIO"]],
    [sound("silence.mkv", "volume=0"), "other", []],
  ]) {
    for (const result of await throughBoth(path)) {
      assert.equal([cutsOf(result), result.turns, codesOf(result)], [cutsOf(clean), [], warnings]);
      assert.equal(
        labelsOf(result),
        clean.shots.map(() => label),
      );
    }
  }
});

withFfmpeg("one frame is one shot", async () => {
  for (const { shots, media } of await throughBoth(clip("one.mp4")`-i ${DEMO} ${ONE_PICTURE}`)) {
    assert.equal([shots.length, shots[0].start, shots[0].end, media.video.frames], [1, 0, FRAME_SECONDS, 1]);
  }
});

test.run();
