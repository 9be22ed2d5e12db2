// What changes the picture within a shot, and must not count as a transition.
import { clamp, range } from "../../src/core/numbers.js";
import type { Random } from "../../src/core/random.js";
import type { Box } from "../../src/core/result.js";
import { wobble } from "./camera.js";
import {
  type Area,
  blend,
  type Canvas,
  drawMoved,
  ease,
  light,
  newCanvas,
  PLANES,
  randomColour,
  WHITE,
  WHOLE,
} from "./canvas.js";

export type Painter = (time: number, canvas: Canvas) => void;

export interface Setting {
  random: Random;
  seconds: number;
  /** A still from other footage. */
  still: () => Canvas;
}

/** One flash or a volley. A rolling shutter catches some in part of the picture only. */
function flashes({ random, seconds }: Setting): Painter {
  const pops = range(random.pick([1, 1, 2, 4, 10])).map(() => {
    const edge = random.uniform(0.2, 0.8);
    return {
      start: random.uniform(0, seconds),
      length: random.pick([0.04, 0.04, 0.04, 0.08, 0.14]),
      gain: random.uniform(0.1, 2),
      lift: random.pick([0, 20, 60, 130]),
      area: random.pick([WHOLE, WHOLE, WHOLE, { ...WHOLE, top: edge }, { ...WHOLE, bottom: edge }]),
    };
  });
  return (time, canvas) => {
    for (const { start, length, gain, lift, area } of pops) {
      const strength = 1 - (0.7 * (time - start)) / length;
      if (time >= start && time < start + length) light(canvas, 1 + gain * strength, lift * strength, area);
    }
  };
}

/** The iris opens or closes, or a lamp is switched. */
function exposureChange({ random, seconds }: Setting): Painter {
  const start = random.uniform(0, seconds);
  const length = random.pick([0.01, 0.2, 0.5, 1.2]);
  const change = random.uniform(-0.45, 0.7) * (length < 0.1 ? 0.6 : 1);
  return (time, canvas) => light(canvas, 1 + change * ease((time - start) / length), 0);
}

/** Shows an ellipse of the figure, of this centre and these radii. */
function drawFigure(canvas: Canvas, figure: Canvas, { x, y, width, height }: Box): void {
  const inside = (across: number, down: number) => {
    const [dx, dy] = [(across - x) / width, (down - y) / height];
    return 5 * (1 - dx * dx - dy * dy);
  };
  blend(canvas, figure, inside, { ...WHOLE, left: x - width, right: x + width });
}

/** Somebody walks through the foreground, or into it. */
function passerBy({ random, seconds, still }: Setting): Painter {
  const figure = still();
  light(figure, random.uniform(0.1, 1), 0);
  const [width, height] = [random.uniform(0.08, 0.4), random.uniform(0.5, 1.8)];
  const [start, length] = [random.uniform(-0.3, seconds - 0.3), random.uniform(0.4, 2)];
  const direction = random.pick([-1, 1]);
  const stop = width < 0.2 && random.chance(0.4) ? random.uniform(0.2, 0.5) : 1;
  const moved = figure.slice();
  return (time, canvas) => {
    const progress = stop < 1 ? stop * ease((time - start) / length) : (time - start) / length;
    if (progress <= 0 || progress >= 1) return;
    const centre = 0.5 + direction * (progress - 0.5) * (1 + 2 * width);
    drawMoved(moved, figure, centre - 0.5, 0);
    drawFigure(canvas, moved, { x: centre, y: 0.9, width, height });
  };
}

/** The camera follows somebody, who stays near the middle while the background moves. */
function subject({ random, still }: Setting): Painter {
  const figure = still();
  const moved = figure.slice();
  const [width, height, sway] = [random.uniform(0.12, 0.35), random.uniform(0.4, 0.7), random.uniform(0.01, 0.08)];
  const [swayX, swayY] = range(2).map(() => wobble(random, 2));
  return (time, canvas) => {
    const [across, down] = [sway * swayX(time), sway * swayY(time)];
    drawMoved(moved, figure, across, down);
    drawFigure(canvas, moved, { x: 0.5 + across, y: 0.6 + down, width, height });
  };
}

/** The camera rolls, and what is near slides past faster than what is far. */
function rollAndParallax({ random }: Setting): Painter {
  const [roll, lean] = range(2).map(() => wobble(random, random.pick([0.5, 2])));
  const [rollSize, leanSize] = range(2).map(() => random.pick([0.02, 0.08, 0.2]));
  return (time, canvas) => {
    const flat = canvas.slice();
    const tilt = rollSize * roll(time);
    const slide = leanSize * lean(time) - tilt;
    for (const { offset, width, height } of PLANES) {
      const drops = Int32Array.from(range(width), (x) => Math.round(tilt * (x - width / 2)));
      for (let y = 0, at = offset; y < height; y++) {
        const shift = Math.round(slide * (y - height / 2));
        for (let x = 0; x < width; x++) {
          canvas[at++] = flat[offset + clamp(y + drops[x], 0, height - 1) * width + clamp(x + shift, 0, width - 1)];
        }
      }
    }
  };
}

/** Several people cross at once. */
function crowd(setting: Setting): Painter {
  const people = range(2 + setting.random.below(4)).map(() => passerBy(setting));
  return (time, canvas) => {
    for (const paint of people) paint(time, canvas);
  };
}

/** A panel with rows of marks that are as busy as writing. */
export function lettering(random: Random): Canvas {
  const panel = newCanvas(randomColour(random));
  const { width, height } = PLANES[0];
  const ink = panel[0] > 128 ? 20 : 230;
  const line = 4 + random.below(6);
  for (let top = 1; top + line < height; top += line + 2) {
    for (let x = 8, end = random.uniform(40, width); x < end; x++) {
      for (let y = top; y < top + line; y++) if (random.chance(0.35)) panel[y * width + x] = ink;
    }
  }
  return panel;
}

/** A name strip, a headline or a picture over the shoulder pops, fades or slides in or out. */
function caption({ random, seconds, still }: Setting): Painter {
  const top = random.uniform(0.62, 0.85);
  const side = random.pick([0.03, 0.62]);
  const strip = {
    left: random.pick([0, 0.08]),
    top,
    right: random.uniform(0.5, 1.1),
    bottom: top + random.uniform(0.12, 0.38),
  };
  const box = { left: side, top: 0.08, right: side + random.uniform(0.2, 0.35), bottom: random.uniform(0.3, 0.55) };
  const [x, y] = [random.uniform(0.1, 0.6), random.uniform(0.1, 0.6)];
  const label = { left: x, top: y, right: x + random.uniform(0.08, 0.35), bottom: y + random.uniform(0.06, 0.22) };
  const area = random.pick<Area>([strip, strip, strip, box, label, { ...WHOLE, bottom: random.uniform(0.1, 0.22) }]);
  const panel = area === box && random.chance(0.5) ? still() : lettering(random);
  const [start, length] = [random.uniform(0, seconds), random.pick([0.001, 0.001, 0.2, 0.5, 0.9])];
  const [leaving, slides] = [random.chance(0.5), random.chance(0.4)];
  return (time, canvas) => {
    const progress = clamp((time - start) / length, 0, 1);
    const shown = leaving ? 1 - progress : progress;
    if (slides) blend(canvas, panel, 1, { ...area, right: area.left + shown * (area.right - area.left) });
    else if (shown > 0) blend(canvas, panel, shown, area);
  };
}

/** A strip across the whole picture, on for a while. */
function banner({ random, seconds }: Setting): Painter {
  const area = random.chance(0.85) ? { ...WHOLE, top: random.uniform(0.66, 0.88) } : { ...WHOLE, bottom: 0.18 };
  const panel = random.pick([lettering(random), newCanvas(WHITE), newCanvas(randomColour(random))]);
  const [start, length] = [random.uniform(-0.5, seconds), random.uniform(0.7, 3)];
  const [opacity, fade] = [random.pick([1, 1, 0.7]), random.pick([0.001, 0.001, 0.3])];
  return (time, canvas) => {
    const shown = Math.min(1, (time - start) / fade, (start + length - time) / fade);
    if (shown > 0) blend(canvas, panel, opacity * shown, area);
  };
}

/** A flash so near that it washes the colour out. */
function whiteout({ random, seconds }: Setting): Painter {
  const white = newCanvas(WHITE);
  const [start, length, strength] = [random.uniform(0, seconds), random.uniform(0.03, 0.1), random.uniform(0.3, 1)];
  return (time, canvas) => {
    if (time >= start && time < start + length) blend(canvas, white, strength);
  };
}

/** What a press conference shows: banners and flashes, thick and fast. */
export function pressDisturbances(setting: Setting): Painter[] {
  return [flashes, whiteout, banner, banner, caption]
    .filter(() => setting.random.chance(0.5))
    .map((make) => make(setting));
}

export function randomDisturbances(setting: Setting, hectic: boolean): Painter[] {
  const chances: [(setting: Setting) => Painter, number][] = [
    [subject, hectic ? 0.3 : 0.1],
    [passerBy, hectic ? 0.25 : 0.1],
    [crowd, hectic ? 0.15 : 0.04],
    [rollAndParallax, hectic ? 0.6 : 0.08],
    [exposureChange, hectic ? 0.3 : 0.1],
    [flashes, 0.15],
    [caption, 0.25],
  ];
  return chances.filter(([, chance]) => setting.random.chance(chance)).map(([make]) => make(setting));
}
