import { distanceTo } from "../../src/evaluation/events.js";
import type { Labels } from "../../src/evaluation/labels.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { runOnWasm } from "../../src/kernels/wasm-backend.js";
import { ChangeMeter, MEASURES, TICKS_PER_SECOND, type Tick } from "../../src/shots/change-meter.js";
import { CONTEXT } from "../../src/shots/network.js";
import { newCanvas, PLANES } from "./canvas.js";
import type { Reel } from "./reel.js";

/** A tick's class. The first two are the network's outputs. */
export const CUT = 0;
export const GRADUAL = 1;
export const NEITHER = 2;
export const UNKNOWN = 3;

/** The ticks of one reel, with CONTEXT ticks of unknown class at each end. */
export interface Examples {
  measures: Float32Array;
  classes: Uint8Array;
}

function classOf(previous: number, time: number, { transitions = [], ignore = [] }: Labels): number {
  const middle = (previous + time) / 2;
  const tick = 1 / TICKS_PER_SECOND;
  if ([...ignore, ...transitions.filter((t) => t.optional)].some((span) => distanceTo(span, middle) < 2 * tick)) {
    return UNKNOWN;
  }
  // Labelled times are rounded.
  if (transitions.some((t) => t.kind === "cut" && t.start - 0.005 > previous && t.start - 0.005 <= time)) return CUT;
  const gap = Math.min(...transitions.filter((t) => t.kind === "gradual").map((t) => distanceTo(t, middle)));
  if (gap === 0) return GRADUAL;
  return gap < tick ? UNKNOWN : NEITHER;
}

export function measureReel(wasm: Wasm, reel: Reel): Examples {
  const ticks: Tick[] = [];
  const rows: Float32Array[] = [];
  wasm.scoped(() => {
    const meter = new ChangeMeter(wasm, CONTEXT, (tick, measures) => {
      ticks.push(tick);
      rows.push(wasm.f32(measures, MEASURES).slice());
    });
    const canvas = newCanvas();
    const picture = { ...PLANES[0], pointer: wasm.allocate(canvas.length), count: 1 };
    for (let index = 0; index < reel.frames; index++) {
      reel.draw(index, canvas);
      wasm.u8(picture.pointer, canvas.length).set(canvas);
      const histogram = runOnWasm(wasm, "histograms", picture);
      meter.push({ time: index / reel.rate, index, damaged: false, histogram }, picture.pointer);
    }
    meter.finish();
  });
  const measures = new Float32Array(rows.length * MEASURES);
  for (const [i, row] of rows.entries()) measures.set(row, i * MEASURES);
  const classes = Uint8Array.from(ticks, (tick, i) =>
    i < CONTEXT || i >= ticks.length - CONTEXT ? UNKNOWN : classOf(ticks[i - 1].time, tick.time, reel.labels),
  );
  return { measures, classes };
}
