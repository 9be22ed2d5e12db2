/** One array for many short-lived results. Typed arrays that are thrown away pile up by tens of MB before they are freed. */
export class Scratch {
  #values = new Float32Array(0);

  /** Uncleared, and valid until the next call. */
  floats(count: number): Float32Array {
    if (this.#values.length < count) this.#values = new Float32Array(count);
    return this.#values.subarray(0, count);
  }

  /** Valid until the next call. */
  copyOf(values: Float32Array): Float32Array {
    const copy = this.floats(values.length);
    copy.set(values);
    return copy;
  }
}
