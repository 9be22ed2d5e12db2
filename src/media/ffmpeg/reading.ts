import type { Warning } from "../../core/result.js";
import type { ReadRequest } from "../source.js";
import { cutShortAt, DURATION_SLACK_SECONDS, lostStreams, TIMESTAMP_JUMP } from "../warnings.js";
import { TIME_OFFSET } from "./arguments.js";
import type { ByteQueue } from "./byte-queue.js";
import { isBroadcast, isIndexed } from "./containers.js";
import { DamageLog } from "./damage.js";
import type { Delivery } from "./delivery.js";
import type { LogEntry } from "./ffmpeg.js";
import { NutReader } from "./nut.js";
import type { Probe } from "./probe.js";

/** A frame can overtake what the log says of it, which is then waited for over this many turns of the event loop. */
const LOG_TURNS = 3;

/** One read of a source, over as many runs of ffmpeg as it takes. */
export class Reading {
  /** Resolves once the sink exists. */
  readonly connected: Promise<void>;
  readonly #request: ReadRequest;
  readonly #probe: Probe;
  readonly #canWait: boolean;
  readonly #damage: DamageLog;
  #delivery: Delivery | undefined;
  #nut: NutReader | undefined;
  #turnsWaited = 0;

  constructor(request: ReadRequest, probe: Probe, delivery: Promise<Delivery>, canWait: boolean) {
    this.#request = request;
    this.#probe = probe;
    this.#canWait = canWait;
    this.#damage = new DamageLog(probe);
    this.connected = delivery.then((made) => {
      this.#delivery = made;
    });
    // Whoever awaits it hears of a failure, and a read that has already failed awaits nothing.
    this.connected.catch(() => {});
  }

  log(entry: LogEntry): void {
    this.#damage.read(entry, this.#delivery?.reached ?? 0);
  }

  consume(output: ByteQueue): Promise<void> | undefined {
    const delivery = this.#delivery;
    if (!delivery) return this.connected;
    this.#nut ??= new NutReader(output);
    for (let frame = this.#nut.peek(); frame; frame = this.#nut.peek()) {
      const time = frame.time - TIME_OFFSET;
      if (frame.format.kind === "audio") {
        delivery.sound(time, frame.format, this.#nut.take());
      } else if (this.#canWait && !this.#damage.covers(time) && this.#turnsWaited++ < LOG_TURNS) {
        return new Promise((resolve) => setTimeout(resolve));
      } else {
        this.#turnsWaited = 0;
        delivery.frame(time, frame.format, this.#nut.take(), this.#damage.isDamaged(time));
      }
      const busy = this.#canWait ? delivery.sink.backPressure() : undefined;
      if (busy) return busy;
    }
  }

  /** Readies it for another run, and tells whether the last one's output was whole. */
  endRun(): boolean {
    const whole = !this.#nut?.unfinished;
    this.#nut = undefined;
    return whole;
  }

  async warnings(): Promise<Warning[]> {
    await this.connected;
    const { reached, decoded } = this.#delivery as Delivery;
    const { video, audio, spans, keyFramesOnly } = this.#request;
    const probe = this.#probe;
    const damage = this.#damage.warnings.list;
    const cutShort = cutShortAt(reached);
    if (spans || keyFramesOnly) return this.#damage.cutShort ? [...damage, cutShort] : damage;

    const read = [probe.video && video !== "none" && "video", probe.audio && audio && "audio"] as const;
    const kinds = read.filter((kind) => kind === "video" || kind === "audio");
    const warnings = [...damage, ...lostStreams(kinds, decoded)];
    const readAll = kinds.length === Number(probe.video !== null) + Number(probe.audio !== null);
    const missing = readAll && probe.durationStated && probe.duration ? probe.duration - reached : 0;
    if (isBroadcast(probe.format)) {
      // Such a file's duration is the difference of its last and first timestamps.
      if (Math.abs(missing) > 2 * DURATION_SLACK_SECONDS) warnings.push(TIMESTAMP_JUMP);
    } else if (this.#damage.cutShort || (!isIndexed(probe.format) && missing > DURATION_SLACK_SECONDS)) {
      warnings.push(cutShort);
    }
    return warnings;
  }
}
