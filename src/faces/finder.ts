import { type Picture, pictureBytes } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { type Candidate, type Detection, mergeCandidates } from "./detections.js";
import { boundingBox, type FaceRegion, type PixelBox, regionAround } from "./geometry.js";
import { INPUT_MARGIN, Network, OUTPUT_STEP } from "./network.js";
import type { FaceNetworks } from "./networks.js";
import { type Placement, warp } from "./warp.js";

export interface FaceShape {
  /** From 0 to 1: whether the region holds a face at all. */
  presence: number;
  /** The x and y of each of Face Mesh's 468 points, in picture pixels. */
  points: Float32Array;
  /** Where to look on the next frame. */
  region: FaceRegion;
  box: PixelBox;
}

/** The detector sees the picture with this shorter side, which is enough for a face an eighth as high. */
const SHORT_SIDE = 108;
const MOST_SIDE = 384;
/** It runs on whole blocks. To save one, it leaves out up to these shares of a block, too thin to hide such a face. */
const BLOCK = 32;
const SIDES_CUT = 0.25;
const ENDS_CUT = 0.4;
const SHARE_CUT_FROM_TOP = 0.3;
const LEAST_LOGIT = -0.4;
const CELL = 4;
const VALUES_PER_CELL = 8;
const MESH_SIZE = 192;
const OUTER_EYE_CORNERS = [33, 263];

/** Finds faces with BlazeFace, and their landmarks with Face Mesh. */
export class FaceFinder {
  readonly #wasm: Wasm;
  readonly #detector: Network;
  readonly #mesh: Network;

  constructor(wasm: Wasm, networks: FaceNetworks) {
    this.#wasm = wasm;
    this.#detector = new Network(wasm, networks.detector);
    this.#mesh = new Network(wasm, networks.mesh);
  }

  /** The faces that score 0.4 or more, best first. */
  detect(picture: Picture): Detection[] {
    const sides = [picture.width, picture.height];
    const step = Math.max(Math.min(...sides) / SHORT_SIDE, Math.max(...sides) / MOST_SIDE);
    const width = BLOCK * Math.max(1, Math.ceil(picture.width / step / BLOCK - SIDES_CUT));
    const height = BLOCK * Math.max(1, Math.ceil(picture.height / step / BLOCK - ENDS_CUT));
    const left = (picture.width - width * step) / 2;
    const top = (picture.height - height * step) * SHARE_CUT_FROM_TOP;
    const [boxes, logits] = this.#run(this.#detector, picture, width, height, { left, top, stepX: step, stepY: 0 });
    const columns = width / CELL;
    const candidates = likelyCells(logits).map((cell): Candidate => {
      const at = cell * VALUES_PER_CELL;
      const [x, y, w, h, eye1X, eye1Y, eye2X, eye2Y] = Array.from(
        boxes.subarray(at, at + VALUES_PER_CELL),
        (value) => value * OUTPUT_STEP * step,
      );
      return {
        score: this.#probability(logits[at]),
        x: left + step * CELL * ((cell % columns) + 0.5) + x - w / 2,
        y: top + step * CELL * (Math.floor(cell / columns) + 0.5) + y - h / 2,
        width: w,
        height: h,
        eyesX: eye2X - eye1X,
        eyesY: eye2Y - eye1Y,
      };
    });
    return mergeCandidates(candidates);
  }

  landmarks(picture: Picture, region: FaceRegion): FaceShape {
    const stepX = (region.cos * region.size) / MESH_SIZE;
    const stepY = (region.sin * region.size) / MESH_SIZE;
    const left = region.centreX - (MESH_SIZE / 2) * (stepX - stepY);
    const top = region.centreY - (MESH_SIZE / 2) * (stepX + stepY);
    const placement = { left, top, stepX, stepY };
    const [mesh, logit] = this.#run(this.#mesh, picture, MESH_SIZE, MESH_SIZE, placement);
    const points = placedPoints(mesh, placement);
    const box = boundingBox(points);
    const [first, second] = OUTER_EYE_CORNERS.map((point) => 2 * point);
    const next = regionAround(box, points[second] - points[first], points[second + 1] - points[first + 1]);
    return { presence: this.#probability(logit[0]), points, region: next, box };
  }

  #run(network: Network, picture: Picture, width: number, height: number, placement: Placement): Int16Array[] {
    const wasm = this.#wasm;
    return wasm.scoped(() => {
      const size = { width: width + INPUT_MARGIN, height: height + INPUT_MARGIN };
      const input = { ...size, pointer: wasm.allocate(pictureBytes(size)) };
      warp(wasm, picture, input, placement);
      return network.run(input);
    });
  }

  #probability(logit: number): number {
    return 1 / (1 + this.#wasm.kernels.exp(-logit * OUTPUT_STEP));
  }
}

// These loops stand apart so that the engine optimises them alone, and not all that their callers do once.

function likelyCells(logits: Int16Array): number[] {
  const cells: number[] = [];
  for (let at = 0; at < logits.length; at += VALUES_PER_CELL) {
    if (logits[at] >= LEAST_LOGIT / OUTPUT_STEP) cells.push(at / VALUES_PER_CELL);
  }
  return cells;
}

function placedPoints(mesh: Int16Array, { left, top, stepX, stepY }: Placement): Float32Array {
  const points = new Float32Array(mesh.length);
  for (let i = 0; i < points.length; i += 2) {
    points[i] = left + OUTPUT_STEP * (mesh[i] * stepX - mesh[i + 1] * stepY);
    points[i + 1] = top + OUTPUT_STEP * (mesh[i] * stepY + mesh[i + 1] * stepX);
  }
  return points;
}
