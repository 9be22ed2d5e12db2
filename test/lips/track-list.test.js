import { test } from "uvu";
import * as assert from "uvu/assert";
import { TrackList } from "../../src/lips/track-list.js";

/** When each track was seen, given faces that each show at one place for a second. */
function seen(...appearances) {
  const list = new TrackList();
  for (const [id, { time, x }] of appearances.entries()) {
    const glimpse = { time, box: { x, y: 0.2, width: 0.2, height: 0.3 } };
    list.add({ id, isNew: true, glimpse, until: time + 1 });
  }
  return list.tracks.map((track) => track.seen.map(({ start, end }) => `${start}-${end}`).join());
}

test("a face that was briefly hidden comes back as itself", () => {
  assert.equal(seen({ time: 0, x: 0.4 }, { time: 3, x: 0.45 }, { time: 4, x: 0.5 }), ["0-1,3-5"]);
});

test("a face is another if it comes late, elsewhere, or while the first is still in view", () => {
  assert.equal(seen({ time: 0, x: 0.4 }, { time: 5, x: 0.4 }), ["0-1", "5-6"]);
  assert.equal(seen({ time: 0, x: 0.4 }, { time: 2, x: 0.7 }), ["0-1", "2-3"]);
  assert.equal(seen({ time: 0, x: 0.4 }, { time: 0, x: 0.45 }), ["0-1", "0-1"]);
});

test.run();
