// Edits talking faces, other footage and voices into a news programme whose labels are known by construction.
import { range } from "../../src/core/numbers.js";
import type { Random } from "../../src/core/random.js";
import type { ShotLabel, Span } from "../../src/core/result.js";
import { lengthOf } from "../../src/core/spans.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { type Backgrounds, decibels, throughChannel } from "../speakers/perturb.js";
import { levelled, RATE, silence } from "../speakers/sounds.js";
import { type Cutting, FRAME_RATE, faceLook, photograph } from "./pictures.js";

/** Part of a file. For a face, `sound` is the whole file's. */
export interface Footage extends Span {
  path: string;
  sound: Float32Array;
}

export interface Material {
  faces: Footage[];
  scenery: Footage[];
  narrators: Float32Array[];
  backgrounds: Backgrounds;
}

export interface Programme {
  shots: (Cutting & Span & { label: ShotLabel })[];
  sound: Float32Array;
}

/** No story is longer than this. */
const SPARE_SECONDS = 30;

export class Editor {
  readonly #wasm: Wasm;
  readonly #random: Random;
  readonly #material: Material;
  readonly #shots: Programme["shots"] = [];
  readonly #sound: Float32Array;
  readonly #narrator: Float32Array;
  readonly #seconds: number;

  constructor(wasm: Wasm, random: Random, material: Material, seconds: number) {
    this.#wasm = wasm;
    this.#random = random;
    this.#material = material;
    this.#seconds = seconds;
    this.#sound = silence(seconds + SPARE_SECONDS);
    this.#narrator = this.#voiced(random.pick(material.narrators), 0.3);
  }

  edit(): Programme {
    const random = this.#random;
    while (this.#now < this.#seconds) {
      if (random.chance(0.65)) this.#soundBite();
      else this.#narration();
    }
    const sound = this.#sound.subarray(0, Math.round(this.#now * RATE));
    this.#material.backgrounds.addTo(
      sound,
      random,
      random.chance(0.3) ? random.uniform(-22, -9) : random.uniform(-50, -35),
    );
    return { shots: this.#shots, sound: levelled(sound, 0.05) };
  }

  get #now(): number {
    return this.#shots.at(-1)?.end ?? 0;
  }

  #voiced(sound: Float32Array, channelChance: number): Float32Array {
    return this.#random.chance(channelChance)
      ? throughChannel(this.#wasm, this.#random, sound)
      : levelled(sound.slice());
  }

  #cut({ path }: Footage, from: number, seconds: number, filters: string[], label: ShotLabel): Span {
    const frames = Math.floor(seconds * FRAME_RATE);
    const shot = { path, from, frames, filters, label, start: this.#now, end: this.#now + frames / FRAME_RATE };
    this.#shots.push(shot);
    return shot;
  }

  #part({ start, end }: Span): Float32Array {
    return this.#sound.subarray(Math.round(Math.max(0, start) * RATE), Math.round(end * RATE));
  }

  /** Adds a sound, from `from` seconds into it, at a level in decibels. */
  #lay(sound: Float32Array, from: number, span: Span, level: number): void {
    const [part, first, gain] = [this.#part(span), Math.round(from * RATE), decibels(this.#wasm, level)];
    for (let i = Math.max(0, -first); i < part.length; i++) part[i] += gain * sound[(first + i) % sound.length];
  }

  #excerpt(footage: Footage, shortest: number, longest: number): { from: number; seconds: number } {
    const seconds = Math.min(lengthOf(footage), this.#random.uniform(shortest, longest));
    return {
      from: Math.floor(this.#random.uniform(footage.start, footage.end - seconds) * FRAME_RATE) / FRAME_RATE,
      seconds,
    };
  }

  /** A face with its own sound, at times out of sync, and often running on over cutaways or a change of angle. */
  #soundBite(): void {
    const random = this.#random;
    const face = random.pick(this.#material.faces);
    const { from, seconds } = this.#excerpt(face, 2, 14);
    const start = this.#now;
    const parts = 1 + random.below(Math.max(1, Math.min(3, Math.floor(seconds / 2))));
    const shown = random.below(parts);
    for (const part of range(parts)) {
      const length = (start + seconds - this.#now) / (parts - part);
      if (part === shown || random.chance(0.3))
        this.#cut(face, from + this.#now - start, length, faceLook(random), "speech");
      else this.#illustration(length, face);
    }
    const offset = random.chance(0.25) ? random.uniform(-0.2, 0.2) : 0;
    const bite = { start, end: this.#now };
    this.#lay(this.#voiced(face.sound, 0.6), from - offset, bite, random.uniform(-4, 2));
    if (random.chance(0.6)) this.#material.backgrounds.addTo(this.#part(bite), random, random.uniform(-26, 1));
  }

  /** The narrator's voice over a few shots. */
  #narration(): void {
    const random = this.#random;
    const start = this.#now;
    for (const _ of range(1 + random.below(4))) this.#illustration(random.uniform(1.5, 5.5));
    const spoken = { start: start + random.uniform(0, 0.4), end: this.#now - random.uniform(-0.1, 0.4) };
    this.#lay(this.#narrator, random.uniform(0, this.#narrator.length / RATE), spoken, 0);
    // Reporters also speak their narration on location.
    if (random.chance(0.2)) this.#material.backgrounds.addTo(this.#part(spoken), random, random.uniform(-26, -3));
  }

  /** A shot under another's voice: scenery, a photograph, or somebody talking with their own sound ducked or gone. */
  #illustration(seconds: number, speaker?: Footage): void {
    const random = this.#random;
    const others = this.#material.faces.filter((face) => face !== speaker);
    const showsFace = others.length > 0 && random.chance(0.6);
    const footage = random.pick(showsFace ? others : this.#material.scenery);
    const excerpt = this.#excerpt(footage, seconds, seconds);
    const still = showsFace && random.chance(0.3);
    const filters = showsFace ? [...faceLook(random), ...(still ? photograph(random) : [])] : [];
    const shot = this.#cut(
      footage,
      excerpt.from,
      still ? seconds : excerpt.seconds,
      filters,
      showsFace ? "narrated" : "other",
    );
    if (showsFace && !still && random.chance(0.5))
      this.#lay(this.#voiced(footage.sound, 1), excerpt.from, shot, random.uniform(-30, -16));
    if (!still && random.chance(0.5))
      this.#material.backgrounds.addTo(this.#part(shot), random, random.uniform(-30, -10));
  }
}
