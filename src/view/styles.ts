import { html } from "./markup.js";

/** The look of every drawing, and of the report. The web app adds its layout. */
export const STYLES = html`
:root {
  color-scheme: dark light;
  --page: #111317; --panel: #1a1d23; --line: #30353f; --text: #e9ecf1; --quiet: #9ba4b3; --accent: #f2f4f8;
  --speech: #43d68b; --narrated: #f6bd4b; --other: #7398d4; --label: #8b93a1; --on-colour: #0d1014;
}
@media (prefers-color-scheme: light), print {
  :root { --page: #f3f4f7; --panel: #fff; --line: #d6dae2; --text: #171a20; --quiet: #596274; --accent: #171a20; }
}
* { box-sizing: border-box; }
body {
  margin: 0; background: var(--page); color: var(--text);
  font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums;
}
h1, h2, p, dl, dd, figure, ul, ol { margin: 0; padding: 0; }
ul, ol { list-style: none; }
.quiet, dt { color: var(--quiet); font-weight: 400; }
.definitions { position: absolute; width: 0; height: 0; }
.panel { background: var(--panel); border: 1px solid var(--line); border-radius: 10px; }
.warning { padding: 8px 12px; border-left: 3px solid var(--narrated); background: var(--panel); }
.warning::first-letter, .reason::first-letter { text-transform: uppercase; }

.speech { --label: var(--speech); } .narrated { --label: var(--narrated); } .other { --label: var(--other); }
.voice-0 { --voice: #b79cff; } .voice-1 { --voice: #5fd0e6; } .voice-2 { --voice: #ff95b5; }
.voice-3 { --voice: #c3d96a; } .voice-4 { --voice: #ffa477; } .voice-5 { --voice: #b4bfd1; }
.legend, figcaption { display: flex; flex-wrap: wrap; gap: 2px 18px; }
.key::before {
  content: ""; display: inline-block; width: 10px; height: 10px; margin-right: 6px;
  border-radius: 3px; background: var(--label);
}

.timeline { display: block; font-size: 11px; }
.tick line { stroke: var(--line); } .tick text { fill: var(--quiet); }
.clip .ground { fill: var(--label); opacity: .25; } .clip .band { fill: var(--label); }
.clip .edge { fill: none; stroke: var(--panel); stroke-width: 3; }
.change { stroke: var(--quiet); stroke-dasharray: 2 3; }
.turn rect { fill: var(--voice); } .turn text { fill: var(--on-colour); font-weight: 600; }
.off-screen rect { fill-opacity: .15; stroke: var(--voice); stroke-width: 3; } .off-screen text { fill: var(--text); }

.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(220px, 100%), 1fr)); gap: 12px; }
.card { overflow: hidden; break-inside: avoid; }
.card > :not(.still) { margin: 10px 12px; }
.card:target { outline: 2px solid var(--accent); scroll-margin: 20vh; }
.still { display: block; box-sizing: content-box; width: 100%; aspect-ratio: 16 / 9; background: #000; border-bottom: 3px solid var(--label); }
.face { fill: none; stroke: #fffa; stroke-width: 1.5; stroke-dasharray: 5 4; vector-effect: non-scaling-stroke; }
.face.speaking { stroke: var(--speech); stroke-width: 2.5; stroke-dasharray: none; }
.heading { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 5px 8px; }
.badge { padding: 1px 8px; border-radius: 5px; background: var(--label); color: var(--on-colour); font-weight: 600; }
.when { display: flex; justify-content: space-between; width: 100%; }
.evidence div { display: flex; justify-content: space-between; gap: 12px; }

.trace svg { display: block; width: 100%; height: 56px; }
.trace figcaption { margin-top: 6px; color: var(--quiet); font-size: 12px; }
.loudness { --label: #8b93a166; fill: var(--label); }
.lips { fill: none; stroke: var(--label); stroke-width: 1.5; stroke-linejoin: round; vector-effect: non-scaling-stroke; }

.report { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; max-width: 1240px; margin: auto; padding: 28px 16px; }
.report h1 { font-size: 22px; overflow-wrap: anywhere; }
.report h2 { margin-top: 10px; font-size: 16px; }
.overview { display: grid; gap: 12px; padding: 14px; }
.turns { columns: 260px; }
`;
