import type { Box } from "../core/result.js";
import { overlap, SAME_FACE } from "../faces/geometry.js";
import { FaceTrack } from "./face-track.js";
import type { FaceReading } from "./reader.js";

/** Seconds for which a lost face may come back as the same one. */
export const FACE_MEMORY = 3;

/** A face that is in view, or was lately. */
interface Recent {
  id: number;
  track: FaceTrack;
  box: Box;
}

/** Gathers readings into one track for each face. */
export class TrackList {
  readonly tracks: FaceTrack[] = [];
  #recent: Recent[] = [];

  /** Takes them in time order. On one frame, faces that are new come last. */
  add({ id, isNew, glimpse, until, change }: FaceReading): void {
    const { time, box, interval } = glimpse;
    const face = isNew ? this.#enter(id, time, box) : (this.#recent.findLast((recent) => recent.id === id) as Recent);
    face.box = box;
    face.track.see(glimpse, change !== undefined);
    face.track.stayUntil(until);
    if (change) face.track.move(time, interval, change);
  }

  /** A face that appears where one was lately lost takes up its track. */
  #enter(id: number, time: number, box: Box): Recent {
    const recent = this.#recent.filter(({ track }) => time - track.seenUntil <= FACE_MEMORY);
    const lost = recent.findLast((face) => face.track.seenUntil <= time && overlap(face.box, box) > SAME_FACE);
    const face = { id, box, track: lost?.track ?? new FaceTrack() };
    if (!lost) this.tracks.push(face.track);
    this.#recent = [...recent.filter((other) => other !== lost), face];
    return face;
  }
}
