import { range } from "../../src/core/numbers.js";
import { band, ellipse, glow, group, HEIGHT, line, rectangle, shape, text, WIDTH } from "./svg.js";

function ferry(): string {
  return [
    rectangle(-14, -70, 20, 24, "#e8a23a"),
    rectangle(-52, -50, 96, 20, "#ffffff"),
    rectangle(-84, -32, 156, 24, "#f2f5f7"),
    ...range(5).map((i) => rectangle(-44 + 17 * i, -45, 11, 8, "#27506e")),
    ...range(9).map((i) => rectangle(-77 + 16 * i, -26, 10, 9, "#27506e")),
    shape("M-104 -10H112L88 18H-96", "#17405f"),
    line("M-101 -4H104", "#58c49a", 3),
  ].join("");
}

function waves(top: number, time: number): string {
  const crests = range(40).map((i) => {
    const y = top + 8 + ((i * 37) % (HEIGHT - top));
    const x = ((i * 151 + time * (y - top) * 0.12) % (WIDTH + 60)) - 50;
    return line(`M${x} ${y}q9 -3 18 0t18 0`, "#ffffff", 1.5, 0.18 + 0.12 * Math.sin(2 * time + i));
  });
  return crests.join("");
}

function clouds(time: number): string {
  return range(4)
    .map((i) => glow(60 + 170 * i + 3 * time, 45 + 38 * (i % 2), 85, 18, "#ffffff", 0.75))
    .join("");
}

export function studio(time: number): string {
  return [
    band(0, HEIGHT, "#0e2148", "#1f4f8f"),
    ...range(9).map((i) => rectangle(76 * i, 0, 30, HEIGHT, "#7db4ff", 0.07)),
    glow(200, 140, 240, 200, "#6aa8ff", 0.45),
    rectangle(376, 56, 218, 148, "#ffffff", 0.85),
    rectangle(380, 60, 210, 140, "#a9d8f2"),
    rectangle(380, 156, 210, 44, "#2f86b5"),
    group(`translate(482 ${152 + Math.sin(time)}) scale(0.75)`, ferry()),
  ].join("");
}

export function bay(time: number): string {
  return [
    band(0, 200, "#6db6ec", "#e6f3f8"),
    clouds(time),
    shape("M0 200V150Q90 104 190 158T400 170Q520 110 640 152V200", "#6fa58c"),
    ...range(9).map((i) => rectangle(440 + 20 * i, 178 - ((i * 7) % 13), 14, 30, i % 3 ? "#f5ede0" : "#d9825b")),
    band(196, HEIGHT, "#3f9cc4", "#14567f"),
    waves(196, time),
    group(
      `translate(${170 + 32 * time} ${248 + 2 * Math.sin(1.5 * time)})`,
      glow(-120, 18, 110, 7, "#ffffff", 0.7),
      ferry(),
    ),
  ].join("");
}

export function quay(time: number): string {
  return [
    band(0, 215, "#f2b880", "#fdf0d5"),
    glow(120, 130, 110, 110, "#ffffff", 0.8),
    clouds(time),
    band(210, HEIGHT, "#6fa9ac", "#35707c"),
    waves(210, time),
    group(`translate(140 ${216 + Math.sin(time)}) scale(0.7)`, ferry()),
    ...range(8).map((i) => rectangle(20 + 86 * i, 262, 7, 100, "#4a4038")),
    rectangle(0, 258, WIDTH, 8, "#6b5a4a"),
  ].join("");
}

export function wheelhouse(time: number): string {
  return [
    band(0, 150, "#9fd0e8", "#e4f2f2"),
    band(148, 230, "#4f9fb8", "#2f7f9c"),
    waves(148, time),
    ...range(4).map((i) => rectangle(206 * i - 10, 0, 34, 230, "#35504a")),
    rectangle(0, 0, WIDTH, 34, "#2b423d"),
    band(222, HEIGHT, "#4d6b62", "#22332f"),
    ...range(6).map((i) => ellipse(40 + 112 * i, 256, 13, 13, i % 2 ? "#d9e6df" : "#e8a23a", 0.8)),
  ].join("");
}

export function caption(words: string): string {
  return [
    rectangle(28, 312, 584, 30, "#ffffff", 0.94),
    rectangle(28, 312, 70, 30, "#c8322f"),
    text(39, 332, 14, "#ffffff", "NEWS"),
    text(110, 332, 14, "#14233f", words),
  ].join("");
}
