import type { Warning } from "../../core/result.js";
import type { ReadRequest } from "../source.js";
import { TIME_OFFSET } from "./arguments.js";
import type { ByteQueue } from "./byte-queue.js";
import { DamageLog } from "./damage.js";
import type { Delivery } from "./delivery.js";
import type { LogEntry } from "./ffmpeg.js";
import { NutReader } from "./nut.js";
import { warningsAfter } from "./outcome.js";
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
        delivery.frame(time, frame.format, this.#nut.take(), this.#damage.conditionAt(time));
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
    return warningsAfter(this.#request, this.#probe, this.#delivery as Delivery, this.#damage);
  }
}
