import type { Picture } from "../kernels/pixel-backend.js";
import type { Detection } from "./detections.js";
import type { FaceFinder, FaceShape } from "./finder.js";
import type { FaceRegion, PixelBox } from "./geometry.js";
import { blend, compose, displacement, IDENTITY, invert, norm, type Pose } from "./pose.js";
import type { Template } from "./template.js";

const LEAST_PRESENCE = 0.5;
/** The detector is seldom this sure of what is no face. */
const SURE_DETECTION = 0.65;
/** Seconds between runs of the landmark network: at most, and at least while the template still roughly fits. */
const LONGEST_WAIT = 3;
const SHORTEST_WAIT = 0.5;
const GOOD_LIKENESS = 0.9;
const LEAST_LIKENESS = 0.65;
/** Of the region's size. */
const WELL_CENTRED = 0.2;
/** Face units. A longer move in one frame is a jump. */
const LONGEST_MOVE = 0.5;
/** The share of a correction that is made each frame. All at once, it would look like a movement of the lips. */
const GLIDE = 0.12;

/** Points of Face Mesh. */
const LEFT_EYE = [33, 133];
const RIGHT_EYE = [362, 263];
const UPPER_LIP = [13, 82, 312, 78, 308];

/** A face's origin is under its upper lip, and its unit is about the distance between its eyes. */
function poseOf(points: Float32Array): Pose {
  const [left, right, lip] = [LEFT_EYE, RIGHT_EYE, UPPER_LIP].map((group) => ({
    x: group.reduce((total, point) => total + points[2 * point], 0) / group.length,
    y: group.reduce((total, point) => total + points[2 * point + 1], 0) / group.length,
  }));
  const [eyesX, eyesY] = [right.x - left.x, right.y - left.y];
  const across = norm(eyesX, eyesY);
  const down = norm(lip.x - (left.x + right.x) / 2, lip.y - (left.y + right.y) / 2);
  // Turning the head shortens one of these distances and nodding shortens the other.
  const scale = (Math.max(across, 0.9 * down) + 0.95 * down) / 2 / across;
  return { ...lip, unitX: eyesX * scale, unitY: eyesY * scale };
}

function poseOfRegion({ centreX, centreY, size, cos, sin }: FaceRegion): Pose {
  return { x: centreX, y: centreY, unitX: size * cos, unitY: size * sin };
}

function regionOfPose({ x, y, unitX, unitY }: Pose): FaceRegion {
  const size = norm(unitX, unitY);
  return { centreX: x, centreY: y, size, cos: unitX / size, sin: unitY / size };
}

/** Keeps one face's pose up to date: by its template on most frames, and by its landmarks when that wears out. */
export class Follower {
  /** Whether the pose follows on from the last frame's, so that what changed under it is the face's own movement. */
  continuous = false;
  /** Whether the landmarks bore the face out when they last looked, as they do unless it is in profile or shadow. */
  clear = false;
  readonly #finder: FaceFinder;
  readonly #template: Template;
  #lastLook = 0;
  #fitted = IDENTITY;
  /** What is left of the last correction. */
  #lag = IDENTITY;
  #measured = { pose: IDENTITY, region: IDENTITY, box: { x: 0, y: 0, width: 0, height: 0 } };

  constructor(finder: FaceFinder, template: Template) {
    this.#finder = finder;
    this.#template = template;
  }

  get pose(): Pose {
    return compose(this.#fitted, this.#lag);
  }

  get box(): PixelBox {
    const { pose, box } = this.#measured;
    const { x, y, unitX, unitY } = this.#fitted;
    const growth = norm(unitX, unitY) / norm(pose.unitX, pose.unitY);
    const left = x + (box.x - pose.x) * growth;
    const top = y + (box.y - pose.y) * growth;
    return { x: left, y: top, width: box.width * growth, height: box.height * growth };
  }

  /** Starts afresh from a detection. False where the landmarks do not bear out a doubtful one. */
  start(picture: Picture, time: number, { region, score }: Detection): boolean {
    const first = this.#finder.landmarks(picture, region);
    const shape = this.#confirmed(picture, region, first, true);
    if (!shape && score < SURE_DETECTION) return false;
    this.#adopt(picture, time, shape ?? first);
    this.continuous = false;
    this.clear = shape !== undefined;
    return true;
  }

  /** Moves on to the next frame. False where the face is gone, or the picture `jumped` and it may be another. */
  advance(picture: Picture, time: number, jumped: boolean): boolean {
    const { pose, likeness } = this.#template.align(picture, this.#fitted);
    if (jumped && likeness < GOOD_LIKENESS) return false;
    const held = likeness >= LEAST_LIKENESS && displacement(compose(invert(this.#fitted), pose)) < LONGEST_MOVE;
    this.continuous = held;
    if (held) this.#fitted = pose;
    this.#lag = blend(this.#lag, IDENTITY, GLIDE);
    if (held && time - this.#lastLook < (likeness < GOOD_LIKENESS ? SHORTEST_WAIT : LONGEST_WAIT)) return true;

    this.#lastLook = time;
    const region = regionOfPose(compose(this.#fitted, this.#measured.region));
    const shape = this.#confirmed(picture, region, this.#finder.landmarks(picture, region), held);
    this.clear = shape !== undefined;
    if (!shape) return held;
    const shown = this.pose;
    this.#adopt(picture, time, shape);
    const lag = compose(invert(this.#fitted), shown);
    this.continuous = held && displacement(lag) < LONGEST_MOVE;
    if (this.continuous) this.#lag = lag;
    return true;
  }

  /** The shape, if it is a face and lies near enough the region's middle to be trusted, or else a second try's. */
  #confirmed(picture: Picture, region: FaceRegion, shape: FaceShape, mayRetry: boolean): FaceShape | undefined {
    if (shape.presence < LEAST_PRESENCE) return undefined;
    if (displacement(compose(invert(poseOfRegion(region)), poseOfRegion(shape.region))) <= WELL_CENTRED) return shape;
    return mayRetry
      ? this.#confirmed(picture, shape.region, this.#finder.landmarks(picture, shape.region), false)
      : undefined;
  }

  #adopt(picture: Picture, time: number, { points, box, region }: FaceShape): void {
    const pose = poseOf(points);
    this.#measured = { pose, box, region: compose(invert(pose), poseOfRegion(region)) };
    this.#lastLook = time;
    this.#fitted = pose;
    this.#lag = IDENTITY;
    this.#template.capture(picture, pose);
  }
}
