import { LimitReached, MEGABYTE } from './limits.js';

const MAX_ARRAY_LENGTH = 2 ** 31 - 1;

type TypedArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;
interface TypedArrayConstructor<T> {
  new (length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Allocates every table that grows with a search, and throws LimitReached before `maxBytes` would be exceeded. */
export class Allocator {
  bytes = 0;
  peakBytes = 0;

  constructor(readonly maxBytes: number) {}

  get freeBytes(): number {
    return this.maxBytes - this.bytes;
  }

  /** Throws LimitReached unless `bytes` more would fit in `maxBytes`. */
  assertAvailable(bytes: number): void {
    if (this.bytes + bytes > this.maxBytes) throw new LimitReached('memory');
  }

  /** Accounts for `bytes` allocated elsewhere. A negative value releases them. */
  charge(bytes: number): void {
    if (bytes > 0) this.assertAvailable(bytes);
    this.bytes += bytes;
    this.peakBytes = Math.max(this.peakBytes, this.bytes);
  }

  allocate<T extends TypedArray>(Type: TypedArrayConstructor<T>, length: number): T {
    if (length > MAX_ARRAY_LENGTH) throw new LimitReached('memory');
    this.charge(length * Type.BYTES_PER_ELEMENT);
    try {
      return new Type(length);
    } catch {
      // The machine has less memory than `maxBytes`.
      this.charge(-length * Type.BYTES_PER_ELEMENT);
      throw new LimitReached('memory');
    }
  }

  release(array: TypedArray): void {
    this.bytes -= array.byteLength;
  }

  /** Replaces `array` with a copy of at least `minLength` elements. The growth factor falls near `maxBytes`. */
  grow<T extends TypedArray>(array: T, minLength: number): T {
    const freeLength = Math.floor(this.freeBytes / array.BYTES_PER_ELEMENT);
    const factor = array.length * 4 <= freeLength ? 2 : 1.25;
    const length = Math.max(minLength, Math.min(Math.ceil(array.length * factor), MAX_ARRAY_LENGTH));
    const larger = this.allocate(array.constructor as TypedArrayConstructor<T>, length);
    larger.set(array);
    this.release(array);
    return larger;
  }

  /** Whether `array` is small enough for a growth factor of 4, which saves most of the copying. */
  canQuadruple(array: TypedArray): boolean {
    return array.byteLength <= Math.min(2 * MEGABYTE, this.maxBytes / 256);
  }

  /** Replaces `array` with a copy of its first `length` elements. */
  trim<T extends TypedArray>(array: T, length: number): T {
    this.charge(length * array.BYTES_PER_ELEMENT);
    this.release(array);
    return array.slice(0, length) as T;
  }
}
