import type { Picture } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { FaceFinder } from "./finder.js";
import { Follower } from "./follower.js";
import { overlap, type PixelBox } from "./geometry.js";
import type { FaceNetworks } from "./networks.js";
import type { Pose } from "./pose.js";
import { SearchSchedule } from "./search-schedule.js";
import { Template } from "./template.js";

/** The largest faces are followed, so that a crowd costs no more than a panel. */
const MOST_FACES = 4;
/** Of the picture's shorter side. Below it, lips are too small to read. */
const LEAST_HEIGHT = 1 / 16;
/** Two boxes that overlap by this much hold one face. */
const SAME_FACE = 0.2;
/** A face that overlaps its detection by less has drifted. */
const ON_COURSE = 0.45;
/** Seconds for which a lost face may come back as the same one. */
export const FACE_MEMORY = 3;

/** One face on one frame. */
export interface Sighting {
  /** The same from frame to frame. It may outlast a cut to another face in the same place. */
  id: number;
  pose: Pose;
  box: PixelBox;
  /** Whether the pose follows on smoothly from the last frame's. */
  continuous: boolean;
  /** False for a face in profile or shadow. */
  clear: boolean;
}

export class FaceTracker {
  readonly #schedule: SearchSchedule;
  readonly #finder: FaceFinder;
  readonly #spare: Follower[];
  readonly #following = new Map<number, Follower>();
  #lost: { id: number; time: number; box: PixelBox }[] = [];
  #nextId = 0;

  constructor(wasm: Wasm, networks: FaceNetworks) {
    this.#schedule = new SearchSchedule(wasm);
    this.#finder = new FaceFinder(wasm, networks);
    this.#spare = Array.from({ length: MOST_FACES + 1 }, () => new Follower(this.#finder, new Template(wasm)));
  }

  /** `picture` is called only where there is a face to follow or to search for. */
  push(picture: () => Picture, thumbnail: Picture, time: number): Sighting[] {
    const jumped = this.#schedule.jumped(thumbnail);
    for (const [id, follower] of this.#following) {
      if (follower.advance(picture(), time, jumped) && !this.#isFollowed(follower.box, id)) continue;
      this.#release(id, follower, time);
      this.#schedule.hurry();
    }
    if (this.#schedule.isDue(thumbnail, time, this.#following.size > 0)) this.#search(picture(), time);
    return Array.from(this.#following, ([id, { pose, box, continuous, clear }]) => ({
      id,
      pose,
      box,
      continuous,
      clear,
    }));
  }

  /** Whether a face older than `id` is already followed there. */
  #isFollowed(box: PixelBox, id: number): boolean {
    return [...this.#following].some(([other, follower]) => other < id && overlap(box, follower.box) > SAME_FACE);
  }

  #release(id: number, follower: Follower, time: number): void {
    this.#following.delete(id);
    this.#spare.push(follower);
    this.#lost.push({ id, time, box: follower.box });
  }

  #search(picture: Picture, time: number): void {
    const found = this.#finder
      .detect(picture)
      .filter(({ box }) => box.height >= LEAST_HEIGHT * Math.min(picture.width, picture.height));
    for (const detection of found.sort((a, b) => b.box.height - a.box.height).slice(0, MOST_FACES)) {
      const { box } = detection;
      const known = [...this.#following.values()].find((follower) => overlap(box, follower.box) > SAME_FACE);
      if (known && overlap(box, known.box) < ON_COURSE) known.start(picture, time, detection);
      if (known) continue;
      const [smallest] = [...this.#following].sort(([, a], [, b]) => a.box.height - b.box.height);
      const full = this.#following.size === MOST_FACES;
      if (full && smallest[1].box.height >= box.height) return;
      const follower = this.#spare.at(-1) as Follower;
      if (!follower.start(picture, time, detection)) continue;
      this.#spare.pop();
      this.#following.set(this.#idAt(follower.box, time), follower);
      if (full) this.#release(...smallest, time);
    }
  }

  #idAt(box: PixelBox, time: number): number {
    this.#lost = this.#lost.filter((face) => time - face.time <= FACE_MEMORY && !this.#following.has(face.id));
    return this.#lost.findLast((face) => overlap(face.box, box) > SAME_FACE)?.id ?? this.#nextId++;
  }
}
