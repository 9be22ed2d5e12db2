// What the demo newscast shows and says. Its story and its people are made up.
import type { Mouth } from "./articulation.js";
import { drawPerson, type Looks } from "./person.js";
import { bay, caption, quay, studio, wheelhouse } from "./scenery.js";
import type { Voice } from "./sound.js";
import { group } from "./svg.js";

export interface Line {
  speaker: keyof typeof VOICES;
  text: string;
}

export interface Scene {
  label: "speech" | "narrated" | "other";
  heard: Line;
  /** What the face on screen says, where that is not what is heard. */
  mouthed?: Line;
  draw(time: number, mouth: Mouth): string[];
}

export const VOICES = {
  anchor: { name: "en-us+f3", pitch: 55, speed: 160 },
  reporter: { name: "en-gb-x-rp+m3", pitch: 52, speed: 160 },
  captain: { name: "en-gb-scotland+m1", pitch: 22, speed: 150 },
} satisfies Record<string, Voice>;

const ANCHOR: Looks = {
  skin: "#e2ad8a",
  shadow: "#96583c",
  lips: "#bb5c5c",
  iris: "#4a2e1c",
  hair: "#33201a",
  longHair: true,
  jacket: "#a82f45",
  shirt: "#f4efe8",
};

const CAPTAIN: Looks = {
  skin: "#c68f68",
  shadow: "#74452c",
  lips: "#a65c52",
  iris: "#3a4a44",
  hair: "#55524f",
  longHair: false,
  jacket: "#1d3150",
  shirt: "#dfe8ee",
};

export const SCENES: Scene[] = [
  {
    label: "speech",
    heard: {
      speaker: "anchor",
      text: "Good evening. The harbour has a new ferry, and it runs on batteries alone. Our reporter was on board.",
    },
    draw: (time, mouth) => [
      studio(time),
      group("translate(205 122) scale(0.86)", drawPerson(ANCHOR, mouth, time)),
      caption("Electric ferry enters service"),
    ],
  },
  {
    label: "other",
    heard: {
      speaker: "reporter",
      text: "The boat left at dawn, with two hundred passengers. It crossed the bay in about twenty minutes.",
    },
    draw: (time) => [bay(time), caption("First crossing of the bay")],
  },
  {
    label: "narrated",
    heard: {
      speaker: "reporter",
      text: "Its captain has worked this route for thirty years. He told us that the biggest change is the quiet.",
    },
    mouthed: {
      speaker: "captain",
      text: "We plug her in at the far end of the pier, and by the time the cars are off, she is ready to go back out again.",
    },
    draw: (time, mouth) => [
      quay(time),
      group("translate(430 128) scale(0.76)", drawPerson(CAPTAIN, mouth, time)),
      caption("Thirty years on the same route"),
    ],
  },
  {
    label: "speech",
    heard: {
      speaker: "captain",
      text: "My old boat was all smoke and noise. Now I can hear the birds, and people stop by, just to talk.",
    },
    draw: (time, mouth) => [
      wheelhouse(time),
      group("translate(310 132) scale(1.02)", drawPerson(CAPTAIN, mouth, time + 5)),
      caption("The ferry's captain"),
    ],
  },
];
