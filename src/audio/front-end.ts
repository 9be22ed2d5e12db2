import type { Wasm } from "../kernels/wasm.js";
import type { Pcm } from "../media/source.js";
import { AudioFeatures } from "./features.js";
import { Mixer } from "./mixer.js";
import { Resampler } from "./resampler.js";
import { ANALYSIS_RATE, RowWriter } from "./row-writer.js";

/** Seconds. More than containers round timestamps by, and less than a lost packet. */
const JITTER = 0.012;
const BLOCKS_PER_SECOND = 5;

/** Sound of one rate and layout, with no gap. */
interface Run {
  readonly time: number;
  readonly sampleRate: number;
  readonly channels: number;
  readonly mixer: Mixer;
  readonly resampler: Resampler;
  /** Interleaved samples wait here for a whole block, so that nothing depends on how they were pushed. */
  readonly block: Float32Array;
  /** Interleaved samples so far. */
  received: number;
  /** Where the next resampled sample belongs on the media clock. */
  position: number;
}

/** Turns decoded sound of any rate and layout into features on the media clock. */
export class AudioFrontEnd {
  readonly features = new AudioFeatures();
  readonly #wasm: Wasm;
  readonly #rows: RowWriter;
  #run: Run | undefined;

  constructor(wasm: Wasm) {
    this.#wasm = wasm;
    this.#rows = new RowWriter(wasm, this.features);
  }

  push(pcm: Pcm): void {
    const { samples } = pcm;
    if (samples.length === 0) return;
    const run = this.#run && continues(this.#run, pcm) ? this.#run : this.#startRun(pcm);
    const { block } = run;
    for (let from = 0; from < samples.length; ) {
      const waiting = run.received % block.length;
      const piece = samples.subarray(from, from + block.length - waiting);
      from += piece.length;
      run.received += piece.length;
      if (piece.length < block.length) block.set(piece, waiting);
      if (waiting + piece.length === block.length) this.#mix(run, waiting === 0 ? piece : block);
    }
  }

  /** Ends the sound: the features then cover all that was pushed. */
  flush(): void {
    this.#endRun();
    this.#run = undefined;
    this.#rows.flush();
  }

  #startRun({ time, sampleRate, channels }: Pcm): Run {
    this.#endRun();
    const last = this.#run;
    const alike = last?.sampleRate === sampleRate && last.channels === channels ? last : undefined;
    this.#run = {
      time,
      sampleRate,
      channels,
      mixer: alike?.mixer ?? new Mixer(this.#wasm, channels),
      resampler: alike?.resampler ?? new Resampler(this.#wasm, Math.round(sampleRate), ANALYSIS_RATE),
      block: alike?.block ?? new Float32Array(Math.ceil(sampleRate / BLOCKS_PER_SECOND) * channels),
      received: 0,
      position: Math.round(time * ANALYSIS_RATE),
    };
    return this.#run;
  }

  #endRun(): void {
    const run = this.#run;
    if (!run) return;
    this.#mix(run, run.block.subarray(0, run.received % run.block.length));
    this.#write(run, run.resampler.finish());
  }

  #mix(run: Run, interleaved: Float32Array): void {
    this.#write(run, run.resampler.push(run.mixer.mix(interleaved)));
  }

  #write(run: Run, samples: Float32Array): void {
    this.#rows.write(run.position, samples);
    run.position += samples.length;
  }
}

function continues(run: Run, { time, sampleRate, channels }: Pcm): boolean {
  const expected = run.time + run.received / run.channels / run.sampleRate;
  return sampleRate === run.sampleRate && channels === run.channels && Math.abs(time - expected) <= JITTER;
}
