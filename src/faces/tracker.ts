import { argMax } from "../core/numbers.js";
import type { Picture } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { FaceFinder } from "./finder.js";
import { Follower } from "./follower.js";
import { overlap, type PixelBox, SAME_FACE } from "./geometry.js";
import type { FaceNetworks } from "./networks.js";
import type { Pose } from "./pose.js";
import { SearchSchedule } from "./search-schedule.js";
import { Template } from "./template.js";

/** The largest faces are followed, so that a crowd costs no more than a panel. */
export const MOST_FACES = 4;
/** Of the picture's shorter side. Below it, lips are too small to read. */
const LEAST_HEIGHT = 1 / 16;
/** A face that overlaps its detection by less has drifted. */
const ON_COURSE = 0.45;

/** One face on one frame. */
export interface Sighting {
  /** The same for as long as the face is followed. It may outlast a cut to another face in the same place. */
  id: number;
  pose: Pose;
  box: PixelBox;
  /** Whether the pose follows on smoothly from the last frame's. */
  continuous: boolean;
  /** False for a face in profile or shadow. */
  clear: boolean;
}

interface Followed {
  id: number;
  follower: Follower;
}

export class FaceTracker {
  readonly #schedule: SearchSchedule;
  readonly #finder: FaceFinder;
  readonly #spare: Follower[];
  /** The oldest first. */
  readonly #following: Followed[] = [];
  #nextId = 0;

  constructor(wasm: Wasm, networks: FaceNetworks) {
    this.#schedule = new SearchSchedule(wasm);
    this.#finder = new FaceFinder(wasm, networks);
    this.#spare = Array.from({ length: MOST_FACES + 1 }, () => new Follower(this.#finder, new Template(wasm)));
  }

  /** The oldest face first. */
  push(picture: Picture, thumbnail: Picture, time: number): Sighting[] {
    const following = this.#following;
    const jumped = this.#schedule.jumped(thumbnail);
    for (let i = 0; i < following.length; i++) {
      const { follower } = following[i];
      // A face that has run into an older one is the same face.
      if (follower.advance(picture, time, jumped) && this.#indexAt(follower.box) >= i) continue;
      this.#release(i--);
      this.#schedule.hurry();
    }
    if (this.#schedule.isDue(thumbnail, time, following.length > 0)) this.#search(picture, time);
    return following.map(sightingOf);
  }

  /** What it then sees owes nothing to the frames so far. */
  forget(): void {
    while (this.#following.length > 0) this.#release(0);
    this.#schedule.forget();
  }

  /** Of the oldest face that is followed there, or the number of faces if none is. */
  #indexAt(box: PixelBox): number {
    let index = 0;
    while (index < this.#following.length && !(overlap(box, this.#following[index].follower.box) > SAME_FACE)) index++;
    return index;
  }

  #release(index: number): void {
    this.#spare.push(this.#following.splice(index, 1)[0].follower);
  }

  #search(picture: Picture, time: number): void {
    const following = this.#following;
    const found = this.#finder
      .detect(picture)
      .filter(({ box }) => box.height >= LEAST_HEIGHT * Math.min(picture.width, picture.height));
    for (const detection of found.sort((a, b) => b.box.height - a.box.height).slice(0, MOST_FACES)) {
      const { box } = detection;
      const known = following.at(this.#indexAt(box))?.follower;
      if (known && overlap(box, known.box) < ON_COURSE) known.start(picture, time, detection);
      if (known) continue;
      const smallest = argMax(following.map(({ follower }) => -follower.box.height));
      const full = following.length === MOST_FACES;
      if (full && following[smallest].follower.box.height >= box.height) return;
      const follower = this.#spare.at(-1) as Follower;
      if (!follower.start(picture, time, detection)) continue;
      this.#spare.pop();
      following.push({ id: this.#nextId++, follower });
      if (full) this.#release(smallest);
    }
  }
}

function sightingOf({ id, follower: { pose, box, continuous, clear } }: Followed): Sighting {
  return { id, pose, box, continuous, clear };
}
