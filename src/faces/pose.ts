/**
 * A place, size and tilt in the picture: where a face's own origin lies, and where its unit along x points.
 * The face's y runs down from there, at a right angle.
 */
export interface Pose {
  x: number;
  y: number;
  unitX: number;
  unitY: number;
}

/** `inner`, which is given in the terms of `outer`, in the terms that `outer` is given in. */
export function compose(outer: Pose, inner: Pose): Pose {
  return {
    x: outer.x + outer.unitX * inner.x - outer.unitY * inner.y,
    y: outer.y + outer.unitY * inner.x + outer.unitX * inner.y,
    unitX: outer.unitX * inner.unitX - outer.unitY * inner.unitY,
    unitY: outer.unitY * inner.unitX + outer.unitX * inner.unitY,
  };
}

export function invert({ x, y, unitX, unitY }: Pose): Pose {
  const squared = unitX * unitX + unitY * unitY;
  return compose({ x: 0, y: 0, unitX: unitX / squared, unitY: -unitY / squared }, { x: -x, y: -y, unitX: 1, unitY: 0 });
}

export function blend(from: Pose, to: Pose, share: number): Pose {
  const mix = (key: keyof Pose): number => from[key] + (to[key] - from[key]) * share;
  return { x: mix("x"), y: mix("y"), unitX: mix("unitX"), unitY: mix("unitY") };
}

export function norm(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export const IDENTITY: Pose = { x: 0, y: 0, unitX: 1, unitY: 0 };

/** How far the pose moves a point one unit from the origin, at most. */
export function displacement({ x, y, unitX, unitY }: Pose): number {
  return norm(x, y) + norm(unitX - 1, unitY);
}
