import { baseName, listOf, type Scanned, type ScannedFile, titleOf } from "./scanned-file.js";
import { describeSegment, editsOf, LABEL_COLOURS } from "./segments.js";
import { Timebase } from "./timecode.js";

type TrackKind = "Video" | "Audio";

/** An OpenTimelineIO timeline that plays the shots end to end. Labels and speaker changes are markers. */
export function toOtio(scanned: Scanned): string {
  const files = listOf(scanned);
  const { origin, rate } = new Timebase(files[0]?.result.media.video ?? null);
  const tracks = (["Video", "Audio"] as const)
    .filter((kind) => files.some((file) => hasStream(file, kind)))
    .map((kind) => item("Track.1", kind, { kind, children: files.flatMap((file) => clipsOf(file, kind)) }));
  const timeline = {
    OTIO_SCHEMA: "Timeline.1",
    name: titleOf(files),
    metadata: {},
    global_start_time: rationalTime(origin, rate),
    tracks: item("Stack.1", "tracks", { children: tracks }),
  };
  return `${JSON.stringify(timeline, null, 2)}\n`;
}

function hasStream({ result: { media } }: ScannedFile, kind: TrackKind): boolean {
  return (kind === "Video" ? media.video : media.audio) !== null;
}

function clipsOf(file: ScannedFile, kind: TrackKind): object[] {
  const { media, speakerChanges } = file.result;
  const timebase = new Timebase(media.video);
  const { origin, rate } = timebase;
  const reference = {
    OTIO_SCHEMA: "ExternalReference.1",
    name: baseName(file.name),
    metadata: {},
    available_range: timeRange(origin, timebase.frameAt(media.duration) - origin, rate),
    target_url: file.url ?? file.name.split("/").map(encodeURIComponent).join("/"),
  };
  return editsOf(file.result, timebase).map((edit) => {
    if (!hasStream(file, kind)) return item("Gap.1", "", { source_range: timeRange(0, edit.frames, rate) });
    const { label, confidence, speaker } = edit;
    const range = timeRange(edit.first, edit.frames, rate);
    const markers =
      kind === "Video"
        ? [marker(describeSegment(edit), label ? LABEL_COLOURS[label] : "WHITE", range)]
        : speakerChanges
            .map(({ time }) => timebase.frameAt(time))
            .filter((frame) => frame >= edit.first && frame < edit.first + edit.frames)
            .map((frame) => marker("speaker change", "RED", timeRange(frame, 0, rate)));
    return item("Clip.2", reference.name, {
      metadata: { speechshot: { label, confidence, speaker } },
      source_range: range,
      markers,
      media_references: { DEFAULT_MEDIA: reference },
      active_media_reference_key: "DEFAULT_MEDIA",
    });
  });
}

function item(schema: string, name: string, fields: object): object {
  return {
    OTIO_SCHEMA: schema,
    name,
    metadata: {},
    source_range: null,
    effects: [],
    markers: [],
    enabled: true,
    ...fields,
  };
}

function marker(name: string, color: string, range: object): object {
  return { OTIO_SCHEMA: "Marker.2", name, metadata: {}, color, marked_range: range, comment: "" };
}

function timeRange(first: number, frames: number, rate: number): object {
  return { OTIO_SCHEMA: "TimeRange.1", start_time: rationalTime(first, rate), duration: rationalTime(frames, rate) };
}

function rationalTime(value: number, rate: number): object {
  return { OTIO_SCHEMA: "RationalTime.1", rate, value };
}
