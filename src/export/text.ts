/** Replaces whatever could start a line, drive a terminal or reorder the text around it. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, "\uFFFD");
}

export function lines(rows: readonly string[]): string {
  return rows.map((row) => `${row}\n`).join("");
}

export function padded(value: number, digits = 2): string {
  return String(value).padStart(digits, "0");
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function milliseconds(seconds: number): number {
  return Math.max(0, Math.round(seconds * 1000));
}

/** HH:MM:SS for a whole number of seconds. */
export function hoursMinutesSeconds(seconds: number): string {
  return `${padded(Math.floor(seconds / 3600))}:${padded(Math.floor(seconds / 60) % 60)}:${padded(seconds % 60)}`;
}

/** HH:MM:SS.mmm */
export function clockTime(seconds: number): string {
  const total = milliseconds(seconds);
  return `${hoursMinutesSeconds(Math.floor(total / 1000))}.${padded(total % 1000, 3)}`;
}
