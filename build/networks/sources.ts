import { readFileSync } from "node:fs";

/** Where the plain Face Mesh model lies among its package's packed assets. The package's version is pinned. */
const MESH_BYTES = [2495952, 3737848];

/** The .tflite files, from Google's own packages. */
export function readModelFiles(): { detector: Buffer; mesh: Buffer } {
  const read = (path: string) => readFileSync(new URL(`../../node_modules/@mediapipe/${path}`, import.meta.url));
  return {
    detector: read("face_detection/face_detection_full_range.tflite"),
    mesh: read("face_mesh/face_mesh_solution_packed_assets.data").subarray(...MESH_BYTES),
  };
}
