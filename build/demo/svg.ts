export const WIDTH = 640;
export const HEIGHT = 360;

export function ellipse(x: number, y: number, radiusX: number, radiusY: number, fill: string, opacity = 1): string {
  return `<ellipse cx="${x}" cy="${y}" rx="${radiusX}" ry="${radiusY}" fill="${fill}" opacity="${opacity}"/>`;
}

export function rectangle(x: number, y: number, width: number, height: number, fill: string, opacity = 1): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" opacity="${opacity}"/>`;
}

export function shape(path: string, fill: string, opacity = 1): string {
  return `<path d="${path}" fill="${fill}" opacity="${opacity}"/>`;
}

export function line(path: string, colour: string, width: number, opacity = 1): string {
  return `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" opacity="${opacity}"/>`;
}

export function text(x: number, y: number, size: number, fill: string, words: string): string {
  return `<text x="${x}" y="${y}" font-family="sans-serif" font-weight="bold" font-size="${size}" fill="${fill}">${words}</text>`;
}

export function group(transform: string, ...parts: string[]): string {
  return `<g transform="${transform}">${parts.join("")}</g>`;
}

/** The parts, and their reflection about x = 0. */
export function mirrored(...parts: string[]): string {
  return parts.join("") + group("scale(-1 1)", ...parts);
}

/** Shows the parts only inside the path. */
export function within(id: string, path: string, ...parts: string[]): string {
  return `<clipPath id="${id}"><path d="${path}"/></clipPath><g clip-path="url(#${id})">${parts.join("")}</g>`;
}

/** An ellipse that fades to nothing at its edge, for shadows and highlights. */
export function glow(x: number, y: number, radiusX: number, radiusY: number, colour: string, opacity: number): string {
  const id = `glow${colour.slice(1)}`;
  const stops = [1, 0.8, 0.3, 0].map(
    (alpha, i) => `<stop offset="${i / 3}" stop-color="${colour}" stop-opacity="${alpha}"/>`,
  );
  return `<radialGradient id="${id}">${stops.join("")}</radialGradient>${ellipse(x, y, radiusX, radiusY, `url(#${id})`, opacity)}`;
}

/** A band across the picture that shades from one colour at its top to another at its bottom. */
export function band(top: number, bottom: number, from: string, to: string): string {
  const id = `band${from.slice(1)}`;
  const stops = `<stop stop-color="${from}"/><stop offset="1" stop-color="${to}"/>`;
  const gradient = `<linearGradient id="${id}" x2="0" y2="1">${stops}</linearGradient>`;
  return gradient + rectangle(0, top, WIDTH, bottom - top, `url(#${id})`);
}

export function frame(...parts: string[]): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">${parts.join("")}</svg>`;
}
