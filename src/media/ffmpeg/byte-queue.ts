/** More than a socket hands over in one read. */
const READ_BYTES = 256 * 1024;
/** So little that moving it to the front costs less than writing on into memory that has left the cache. */
const CHEAP_MOVE_BYTES = 64 * 1024;

/** Bytes on their way from a writer to a reader, in one reused buffer. */
export class ByteQueue {
  /** How many bytes have ever been taken. */
  taken = 0;
  #buffer = new Uint8Array(2 * READ_BYTES);
  #start = 0;
  #end = 0;

  get length(): number {
    return this.#end - this.#start;
  }

  /** Valid until the next `space` or `write`. */
  peek(): Uint8Array {
    return this.#buffer.subarray(this.#start, this.#end);
  }

  /** Valid until the next `space` or `write`. */
  take(count: number): Uint8Array {
    this.#start += count;
    this.taken += count;
    return this.#buffer.subarray(this.#start - count, this.#start);
  }

  /** Where the next bytes may be put, before `commit`. */
  space(least = READ_BYTES): Uint8Array {
    const { length } = this;
    const full = this.#buffer.length - this.#end < least;
    if (full && 1.5 * (length + least) > this.#buffer.length) {
      const larger = new Uint8Array(2 * (length + least));
      larger.set(this.peek());
      this.#moveTo(larger, length);
    } else if (full || (this.#start > 0 && length < CHEAP_MOVE_BYTES)) {
      this.#moveTo(this.#buffer.copyWithin(0, this.#start, this.#end), length);
    }
    return this.#buffer.subarray(this.#end);
  }

  commit(count: number): void {
    this.#end += count;
  }

  write(bytes: Uint8Array): void {
    this.space(bytes.length).set(bytes);
    this.commit(bytes.length);
  }

  #moveTo(buffer: Uint8Array<ArrayBuffer>, length: number): void {
    this.#buffer = buffer;
    this.#start = 0;
    this.#end = length;
  }
}
