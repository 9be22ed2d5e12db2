/** An upright rectangle in picture pixels, from its top left corner. */
export interface PixelBox {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The turned square of a picture that the landmark network looks at, in picture pixels. */
export interface FaceRegion {
  centreX: number;
  centreY: number;
  size: number;
  /** The unit vector along the line of the eyes, from the picture's left to its right. */
  cos: number;
  sin: number;
}

/** Face Mesh expects a quarter of the face's size as a margin on each side. */
const REGION_SCALE = 1.5;

/** The region around a face whose second eye lies at (eyesX, eyesY) from its first. */
export function regionAround(box: PixelBox, eyesX: number, eyesY: number): FaceRegion {
  const distance = Math.sqrt(eyesX * eyesX + eyesY * eyesY);
  return {
    centreX: box.x + box.width / 2,
    centreY: box.y + box.height / 2,
    size: REGION_SCALE * Math.max(box.width, box.height),
    cos: distance > 0 ? eyesX / distance : 1,
    sin: distance > 0 ? eyesY / distance : 0,
  };
}

/** `points` holds x and y in turn. */
export function boundingBox(points: Float32Array): PixelBox {
  let [left, top, right, bottom] = [points[0], points[1], points[0], points[1]];
  for (let i = 2; i < points.length; i += 2) {
    left = Math.min(left, points[i]);
    right = Math.max(right, points[i]);
    top = Math.min(top, points[i + 1]);
    bottom = Math.max(bottom, points[i + 1]);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Two boxes that overlap by this much hold one face. */
export const SAME_FACE = 0.2;

/** Intersection over union. */
export function overlap(a: PixelBox, b: PixelBox): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  if (width <= 0 || height <= 0) return 0;
  return (width * height) / (a.width * a.height + b.width * b.height - width * height);
}
