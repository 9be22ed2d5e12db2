import type { Picture } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { type Candidate, type Detection, mergeCandidates } from "./detections.js";
import { boundingBox, type FaceRegion, type PixelBox, regionAround } from "./geometry.js";
import { Network } from "./network.js";
import type { FaceNetworks } from "./networks.js";

export interface FaceShape {
  /** From 0 to 1: whether the region holds a face at all. */
  presence: number;
  /** The x and y of each of Face Mesh's 468 points, in picture pixels. */
  points: Float32Array;
  /** Where to look on the next frame. */
  region: FaceRegion;
  box: PixelBox;
}

const DETECTOR_HEIGHT = 128;
const DETECTOR_WIDTH = 192;
const DETECTOR_MULTIPLE = 32;
const CELL = 4;
const VALUES_PER_CELL = 16;
const MESH_SIZE = 192;
const MESH_POINTS = 468;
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

  /** The faces that score a half or more, best first. */
  detect(picture: Picture): Detection[] {
    const wasm = this.#wasm;
    const step = Math.max(picture.height / DETECTOR_HEIGHT, picture.width / DETECTOR_WIDTH);
    const [width, height] = [picture.width, picture.height].map(
      (side) => Math.ceil(Math.round(side / step) / DETECTOR_MULTIPLE) * DETECTOR_MULTIPLE,
    );
    const left = (picture.width - width * step) / 2;
    const top = (picture.height - height * step) / 2;
    return wasm.scoped(() => {
      const input = wasm.allocate(12 * width * height);
      wasm.kernels.sampleRgb(
        picture.pointer,
        picture.width,
        picture.height,
        input,
        width,
        height,
        left,
        top,
        step,
        0,
        -1,
      );
      const [boxes, logits] = this.#detector.run(input, width, height);
      const columns = width / CELL;
      const candidates: Candidate[] = [];
      wasm.f32(logits, (columns * height) / CELL).forEach((logit, cell) => {
        if (logit < 0) return;
        const [x, y, w, h, eye1X, eye1Y, eye2X, eye2Y] = wasm.f32(boxes + 4 * VALUES_PER_CELL * cell, 8);
        candidates.push({
          score: this.#probability(logit),
          x: left + step * (CELL * ((cell % columns) + 0.5) + x - w / 2),
          y: top + step * (CELL * (Math.floor(cell / columns) + 0.5) + y - h / 2),
          width: step * w,
          height: step * h,
          eyesX: eye2X - eye1X,
          eyesY: eye2Y - eye1Y,
        });
      });
      return mergeCandidates(candidates);
    });
  }

  landmarks(picture: Picture, region: FaceRegion): FaceShape {
    const wasm = this.#wasm;
    const stepX = (region.cos * region.size) / MESH_SIZE;
    const stepY = (region.sin * region.size) / MESH_SIZE;
    const left = region.centreX - (MESH_SIZE / 2) * (stepX - stepY);
    const top = region.centreY - (MESH_SIZE / 2) * (stepX + stepY);
    return wasm.scoped(() => {
      const input = wasm.allocate(12 * MESH_SIZE * MESH_SIZE);
      wasm.kernels.sampleRgb(
        picture.pointer,
        picture.width,
        picture.height,
        input,
        MESH_SIZE,
        MESH_SIZE,
        left,
        top,
        stepX,
        stepY,
        0,
      );
      const [mesh, logit] = this.#mesh.run(input, MESH_SIZE, MESH_SIZE);
      const raw = wasm.f32(mesh, 3 * MESH_POINTS);
      const points = new Float32Array(2 * MESH_POINTS);
      for (let i = 0; i < MESH_POINTS; i++) {
        points[2 * i] = left + raw[3 * i] * stepX - raw[3 * i + 1] * stepY;
        points[2 * i + 1] = top + raw[3 * i] * stepY + raw[3 * i + 1] * stepX;
      }
      const box = boundingBox(points);
      const [first, second] = OUTER_EYE_CORNERS.map((point) => 2 * point);
      const next = regionAround(box, points[second] - points[first], points[second + 1] - points[first + 1]);
      return { presence: this.#probability(wasm.f32(logit, 1)[0]), points, region: next, box };
    });
  }

  #probability(logit: number): number {
    return 1 / (1 + this.#wasm.kernels.exp(-logit));
  }
}
