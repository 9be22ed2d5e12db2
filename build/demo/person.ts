// A head and shoulders. The origin is between the eyes, and the chin is 110 below it.
import type { Mouth } from "./articulation.js";
import { ellipse, glow, group, line, mirrored, rectangle, shape, within } from "./svg.js";

export interface Looks {
  skin: string;
  shadow: string;
  lips: string;
  iris: string;
  hair: string;
  longHair: boolean;
  jacket: string;
  shirt: string;
}

const MOUTH_Y = 66;
const WIDEST_GAP = 17;

function eye({ iris, hair, shadow }: Looks, time: number, emphasis: number): string {
  const open = Math.min(1, Math.abs((time % 3.3) - 1.9) / 0.1);
  const lid = `M17 2C22 ${3 - 12 * open} 39 ${3 - 13 * open} 46 1`;
  return [
    glow(30, -3, 28, 19, shadow, 0.55),
    within(
      "eye",
      `${lid}C40 7.5 24 7.5 17 2`,
      rectangle(15, -12, 34, 24, "#f1e9e3"),
      ellipse(31, -0.5, 6.4, 6.4, iris),
      ellipse(31, -0.5, 3, 3, "#120c0a"),
      glow(31, -8, 22, 7, shadow, 0.7),
      ellipse(33, -2.5, 1.3, 1.3, "#ffffff", 0.9),
    ),
    line(lid, "#2a1a14", 2),
    line("M18 -4C25 -12 39 -12 46 -5", shadow, 1.2, 0.7),
    group(`translate(0 ${-2 * emphasis})`, shape("M13 -16C15 -24 40 -29 54 -15C40 -22 26 -19 13 -16", hair, 0.9)),
  ].join("");
}

function nose({ skin, shadow }: Looks): string {
  return [
    mirrored(glow(11, 20, 8, 24, shadow, 0.4)),
    glow(0, 44, 20, 8, shadow, 0.75),
    ellipse(0, 34, 11, 8, skin),
    glow(0, 22, 6, 22, "#ffffff", 0.22),
    mirrored(line("M13 31C18 35 17 41 12 42", shadow, 1.5, 0.7), ellipse(8, 41, 4, 2, "#3a1c14", 0.7)),
  ].join("");
}

function lips({ lips, shadow }: Looks, { opening, spread, teeth }: Mouth): string {
  const corner = 25 + 3.5 * spread - 1.5 * opening;
  const gap = WIDEST_GAP * opening;
  const top = -0.2 * gap - teeth * Math.min(1, gap / 3);
  const bottom = 0.8 * gap;
  const side = 0.2 * gap - 1;
  const full = 1 - 0.15 * spread;
  const arc = (from: number, y: number) => {
    const bend = side + ((y - side) * 4) / 3;
    return `C${0.55 * from} ${bend} ${-0.55 * from} ${bend} ${-from} ${side}`;
  };
  const peak = top - 6.5 * full;
  const bow = `Q${-0.5 * corner} ${peak} -5 ${peak}L0 ${peak + 1.5}L5 ${peak}Q${0.5 * corner} ${peak} ${corner} ${side}`;
  const inner = corner - 1.5;
  const cavity = `M${-inner} ${side}${arc(-inner, top)}${arc(inner, bottom)}`;
  return group(
    `translate(0 ${MOUTH_Y})`,
    glow(0, bottom + 13, 22, 7, shadow, 0.6),
    mirrored(glow(corner + 1, side, 7, 7, shadow, 0.6)),
    shape(`M${-corner} ${side}${bow}${arc(corner, bottom + 9 * full)}`, lips),
    shape(`M${-corner} ${side}${bow}${arc(corner, top)}`, "#400010", 0.2),
    glow(0, bottom + 4, 13, 3, "#ffffff", 0.25),
    within(
      "cavity",
      cavity,
      rectangle(-30, -12, 60, 36, "#2a0d10"),
      glow(0, bottom + 1, 18, 7, "#a8484e", 0.8),
      ellipse(0, bottom + 3.5 - 4 * teeth, 15, 3, "#d6cdc2"),
      ellipse(0, -4, 19, 5.5, "#ece5db"),
      mirrored(glow(corner - 2, side, 12, 14, "#2a0d10", 0.9)),
    ),
    line(cavity, "#4a181a", 1, 0.8),
  );
}

function body({ skin, shadow, jacket, shirt }: Looks): string {
  return [
    shape("M-170 330C-172 200 -150 172 -48 138L48 138C150 172 172 200 170 330", jacket),
    shape("M-46 134L0 290L46 134", shirt),
    shape("M-38 60V138Q0 196 38 138V60", skin),
    within("neck", "M-38 60V138Q0 196 38 138V60", glow(0, 104, 70, 48, shadow, 0.95)),
    mirrored(shape("M44 132L74 150L64 196L76 206L0 310", "#000000", 0.2)),
  ].join("");
}

/** The person at this moment, swaying a little as people do. */
export function drawPerson(looks: Looks, mouth: Mouth, time: number): string {
  const { skin, shadow, hair, longHair } = looks;
  const chin = 110 + 0.55 * WIDEST_GAP * mouth.opening;
  const outline = `M-68 -10C-72 -104 72 -104 68 -10C68 30 64 58 52 78Q28 ${chin} 0 ${chin}Q-28 ${chin} -52 78C-64 58 -68 30 -68 -10`;
  const turn = 1.6 * Math.sin(0.9 * time) + 0.6 * Math.sin(2.1 * time + 1);
  const sway = `translate(${turn} ${1.2 * Math.sin(1.7 * time)}) rotate(${1.6 * Math.sin(0.7 * time + 2)} 0 120)`;
  const fringe = longHair
    ? "M-73 30C-96 -130 96 -130 73 30C68 -20 50 -38 22 -66C0 -42 -62 -48 -73 30"
    : "M-68 4C-98 -128 98 -128 68 4C62 -14 60 -38 50 -54C20 -66 -10 -50 -50 -56C-60 -38 -62 -14 -68 4";
  return [
    longHair
      ? group(sway, shape("M-76 -30C-84 -124 84 -124 76 -30C84 40 104 110 72 146H-72C-104 110 -84 40 -76 -30", hair))
      : "",
    body(looks),
    group(
      sway,
      mirrored(ellipse(69, 16, 9, 20, skin), glow(71, 16, 7, 15, shadow, 0.9)),
      shape(outline, skin),
      within(
        "face",
        outline,
        mirrored(glow(78, 40, 38, 110, shadow, 0.7), glow(38, 36, 24, 19, "#e0605a", 0.2)),
        glow(-8, -40, 50, 26, "#ffffff", 0.2),
        glow(0, chin + 8, 60, 18, shadow, 0.6),
        glow(0, chin - 15, 18, 10, "#ffffff", 0.15),
      ),
      group(
        `translate(${0.8 * turn} 0)`,
        mirrored(eye(looks, time, Math.max(0, Math.sin(1.3 * time))), line("M20 40Q31 50 34 64", shadow, 2.5, 0.22)),
        nose(looks),
        lips(looks, mouth),
      ),
      shape(fringe, hair),
      glow(-26, -74, 34, 11, "#ffffff", 0.13),
    ),
  ].join("");
}
