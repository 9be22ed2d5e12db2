import { test } from "uvu";
import * as assert from "uvu/assert";
import { scan } from "../../src/index.js";
import { assertClose } from "../support/close.js";
import { needing } from "../support/needs.js";
import { clip, DECODERS, H264, pattern } from "./clips.js";
import { readFile } from "./read.js";

const withFfmpeg = needing(test, "ffmpeg");
const SHOTS = { video: "thumbnail", audio: false };
const SPANS = [
  { start: 0, end: 0.3 },
  { start: 2.5, end: 3.3 },
  { start: 7, end: 7.1 },
  { start: 11, end: Infinity },
];
const within = (spans) => (frame) => spans.some(({ start, end }) => start <= frame.time && frame.time < end);

const groups = (name, options = "-g 25") => clip(name)`${pattern(12)} ${H264} -bf 2 ${options} -c:a aac`;
const FILES = {
  "an MP4 with a quote in its name": () => groups("it's é.mp4"),
  "a Matroska file that starts late": () => groups("late.mkv", "-g 25 -output_ts_offset 100"),
  "NTSC rate": () => groups("ntsc.mp4", "-g 30 -r 30000/1001"),
  "open groups": () => groups("open.mp4", "-g 24 -x264-params open-gop=1:b-adapt=0"),
  "an edit list that starts between key frames": () => clip("edit.mp4")`-ss 0.5 -i ${groups("whole.mp4")} -c copy`,
  "a transport stream": () => groups("stream.ts"),
};

for (const [what, make] of Object.entries(FILES)) {
  withFfmpeg(`${what}: a read in parts gives the very frames of a whole read`, async () => {
    const path = make();
    for (const decoder of DECODERS) {
      const { frames } = await readFile(path, { decoder }, { video: "thumbnail" });
      for (const spans of [SPANS, [SPANS[1]]]) {
        const parts = await readFile(path, { decoder }, { ...SHOTS, spans });
        assert.equal(parts.frames, frames.filter(within(spans)), `${decoder}, ${spans.length} spans`);
        assert.equal(parts.warnings, []);
      }
      const keys = (await readFile(path, { decoder }, { ...SHOTS, keyFramesOnly: true })).frames;
      // H.264's decoder drops some of an open group's key frames when it skips the frames between them.
      if (what !== "open groups")
        assertClose(keys.length, path.endsWith(".ts") ? frames.length : 12, 1, `${decoder}: key frames`);
      for (const key of keys) assert.equal(key, frames[key.index]);
    }
  });
}

const layered = (name, options = "") => groups(name, `-g 25 -bf 3 -x264-params b-adapt=0:b-pyramid=normal ${options}`);

withFfmpeg("a sparse read gives every frame's time, and repeats the picture for those that it skips", async () => {
  const edited = clip("layered-edit.mp4")`-ss 0.52 -i ${layered("layered.mp4")} -c copy`;
  for (const path of [layered("layered.mp4"), layered("layered.mkv"), edited]) {
    for (const decoder of DECODERS) {
      const whole = (await readFile(path, { decoder }, SHOTS)).frames.filter(within(SPANS));
      const { frames } = await readFile(path, { decoder }, { ...SHOTS, spans: SPANS, sparse: true });
      const stamps = (list) => list.map(({ time, index }) => [time, index]);
      assert.equal(stamps(frames), stamps(whole));
      assertClose(frames.filter(({ repeated }) => repeated).length / frames.length, 0.45, 0.1);
      for (const [i, frame] of frames.entries()) if (!frame.repeated) assert.equal(frame, whole[i]);
    }
  }
});

withFfmpeg("key frames that are close together are never taken for each other", async () => {
  const path = layered("close-keys.mp4", "-force_key_frames 2.28,2.4,5.12,5.32,8.52,8.56");
  const { frames } = await readFile(path, {}, SHOTS);
  const keys = (await readFile(path, {}, { ...SHOTS, keyFramesOnly: true })).frames;
  assert.ok(keys.length >= 8);
  for (const key of keys) assert.equal(key, frames[key.index]);
});

withFfmpeg("a fast scan puts each cut on its very frame, even one that it skipped", async () => {
  const cuts = [51, 102, 153, 204, 255];
  const flips = cuts.map((frame) => `gte(n,${frame})`).join("+");
  const path = clip("cuts.mp4")`-f lavfi -i testsrc2=s=320x180:r=25:d=12 -f lavfi -i smptebars=s=320x180:r=25:d=12
    -filter_complex ${`overlay=enable='mod(${flips},2)'`} ${H264} -g 40 -bf 3 -x264-params b-adapt=0:b-pyramid=normal:scenecut=0`;
  const bounds = ({ shots }) => shots.map(({ start, end, startFrame, endFrame }) => [start, end, startFrame, endFrame]);
  const [normal, fast] = [await scan(path, { only: "shots" }), await scan(path, { only: "shots", fast: true })];
  assert.equal(
    fast.shots.map(({ startFrame }) => startFrame),
    [0, ...cuts],
  );
  assert.equal([bounds(fast), fast.transitions, fast.media], [bounds(normal), normal.transitions, normal.media]);
});

withFfmpeg("sound is cut to the span, on the file's clock", async () => {
  for (const path of [groups("sound.mp4"), groups("sound.ts")]) {
    for (const video of ["picture", "none"]) {
      const { sounds } = await readFile(path, {}, { video, spans: [{ start: 4.25, end: 6.5 }] });
      assertClose([sounds[0].start, sounds.at(-1).end], [4.25, 6.5], 0.001);
    }
  }
});

withFfmpeg("a span past the end gives nothing", async () => {
  const { frames, sounds } = await readFile(groups("short.mp4"), {}, { spans: [{ start: 60, end: 70 }] });
  assert.equal([frames, sounds], [[], []]);
});

withFfmpeg("a broadcast's clock is the same whichever streams are read", async () => {
  const whole = groups("both.mp4");
  const lateVideo = clip("late-video.ts")`-i ${whole} -itsoffset 1 -i ${whole} -map 0:a -map 1:v -c copy`;
  const lateSound = clip("late-sound.ts")`-i ${whole} -itsoffset 1 -i ${whole} -map 0:v -map 1:a -c copy`;
  for (const decoder of DECODERS) {
    assertClose((await readFile(lateVideo, { decoder }, SHOTS)).frames[0].time, 1, 0.07);
    assertClose((await readFile(lateSound, { decoder }, { video: "none" })).sounds[0].start, 1, 0.07);
  }
});

withFfmpeg("a stream may start long after the other", async () => {
  const whole = groups("loop.mp4");
  for (const name of ["very-late.mp4", "very-late.ts"]) {
    const path = clip(name)`-stream_loop 3 -i ${whole} -itsoffset 36 -i ${whole} -map 0:v -map 1:a -c copy`;
    for (const decoder of DECODERS) {
      const { frames, sounds } = await readFile(path, { decoder });
      assert.is(frames.length, 1200);
      assertClose(sounds[0].start, 36, 0.07);
    }
  }
});

test.run();
