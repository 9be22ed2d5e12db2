import type { Warning } from "../../core/result.js";
import type { ReadRequest } from "../source.js";
import { TIME_OFFSET } from "./arguments.js";
import type { ByteQueue } from "./byte-queue.js";
import { DamageLog } from "./damage.js";
import type { Delivery } from "./delivery.js";
import type { LogEntry } from "./ffmpeg.js";
import { NutReader } from "./nut.js";
import { refuseNoise, warningsAfter } from "./outcome.js";
import type { Probe } from "./probe.js";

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
  /** The log has been read up to the moment when this many bytes of output had come. */
  #loggedBytes = 0;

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
    this.#damage.read(entry);
  }

  consume(output: ByteQueue): Promise<void> | undefined {
    const delivery = this.#delivery;
    if (!delivery) return this.connected;
    this.#nut ??= new NutReader(output);
    for (let frame = this.#nut.peek(); frame; frame = this.#nut.peek()) {
      const time = frame.time - TIME_OFFSET;
      if (frame.format.kind === "audio") {
        delivery.sound(time, frame.format, this.#nut.take());
      } else if (this.#canWait && output.taken > this.#loggedBytes) {
        return this.#catchUpWithLog(output.taken + output.length);
      } else {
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
    this.#loggedBytes = 0;
    return whole;
  }

  refuseNoise(): void {
    if (this.#delivery) refuseNoise(this.#request, this.#probe, this.#delivery, this.#damage);
  }

  /** Resolves to what was wrong with the file. */
  async finish(): Promise<Warning[]> {
    await this.connected;
    this.#delivery?.finish();
    return warningsAfter(this.#request, this.#probe, this.#delivery as Delivery, this.#damage);
  }

  /** A frame can overtake what was logged of it, but not by a whole turn of the event loop. */
  #catchUpWithLog(bytes: number): Promise<void> {
    this.#loggedBytes = bytes;
    return new Promise((resolve) => setImmediate(setImmediate, resolve));
  }
}
