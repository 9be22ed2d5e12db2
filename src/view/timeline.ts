import { range } from "../core/numbers.js";
import type { ScanResult, Shot, Span, Turn } from "../core/result.js";
import { lengthOf } from "../core/spans.js";
import { html, type Markup, relative } from "./markup.js";
import { filmStrip, STRIP_HEIGHT, shotId } from "./thumbnails.js";
import { labelName, shortTime, spanText, turnText } from "./words.js";

export interface Timeline extends Pick<ScanResult, "shots" | "turns" | "speakerChanges"> {
  duration: number;
}

const RULER_HEIGHT = 24;
const BAND_HEIGHT = 10;
const LANE_HEIGHT = 22;
const GAP = 8;
/** Further voices share these lanes and their colours. */
const MOST_LANES = 6;
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200];

/** A ruler, the shots and a lane for each voice, as wide as its container. */
export function drawTimeline(timeline: Timeline, { scope = "", ticks = 8 } = {}): Markup {
  const { duration, shots, turns, speakerChanges } = timeline;
  const along = (seconds: number) => relative(duration > 0 ? seconds / duration : 0);
  const place = (span: Span) => html`x="${along(span.start)}" width="${along(lengthOf(span))}"`;
  const lanes = new Map([...new Set(turns.map((turn) => turn.speaker))].map((id, i) => [id, i % MOST_LANES]));
  const lanesTop = RULER_HEIGHT + (shots.length > 0 ? STRIP_HEIGHT + BAND_HEIGHT + GAP : 0);
  const height = lanesTop + Math.min(MOST_LANES, Math.max(1, lanes.size)) * LANE_HEIGHT;

  const drawTick = (time: number) => html`<svg x="${along(time)}" class="tick" overflow="visible">
    <line y1="4" y2="${RULER_HEIGHT}"/><text x="5" y="14">${shortTime(time, 0)}</text></svg>`;

  const drawShot = (shot: Shot, index: number) => html`<a href="#${shotId(scope, index)}" tabindex="-1">
    <title>${labelName(shot)}, ${spanText(shot)}</title>
    <svg class="clip ${shot.label}" ${place(shot)} y="${RULER_HEIGHT}" height="${STRIP_HEIGHT + BAND_HEIGHT}">
      <rect class="ground" width="100%" height="100%"/>${filmStrip(shotId(scope, index))}
      <rect class="band" y="${STRIP_HEIGHT}" width="100%" height="${BAND_HEIGHT}"/>
      <rect class="edge" width="100%" height="100%"/>
    </svg></a>`;

  const drawTurn = (turn: Turn) => {
    const lane = lanes.get(turn.speaker) ?? 0;
    return html`<svg class="turn voice-${lane} ${turn.onScreen === false && "off-screen"}" ${place(turn)}
      y="${lanesTop + lane * LANE_HEIGHT}" height="${LANE_HEIGHT - 4}"><title>${turnText(turn)}</title>
      <rect width="100%" height="100%" rx="4"/><text x="6" y="13">${turn.speaker}</text></svg>`;
  };

  const drawChange = ({ time }: { time: number }) =>
    html`<line class="change" x1="${along(time)}" x2="${along(time)}" y1="${lanesTop}" y2="${height}"/>`;

  return html`<svg class="timeline" width="100%" height="${height}" role="img" aria-label="Shots and speaker turns">
    ${tickTimes(duration, ticks).map(drawTick)}${shots.map(drawShot)}
    ${speakerChanges.map(drawChange)}${turns.map(drawTurn)}</svg>`;
}

/** At most `most` round times, less a last one whose text would run off the end. */
function tickTimes(duration: number, most: number): number[] {
  const step = TICK_SECONDS.find((seconds) => duration / seconds <= most) ?? duration / most;
  return range(Math.ceil(duration / step - 0.5)).map((i) => i * step);
}
