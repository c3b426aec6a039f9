// The common binary file layout: a FlatBuffer whose root table starts with a version and a checksum.
import CRC32 from 'crc-32';
import { Builder, ByteBuffer } from 'flatbuffers';
import { InputError } from './input-error.js';

export interface BinaryFormat {
  /** The format's name in error messages. */
  readonly name: string;
  readonly identifier: string;
  /** The latest version. All earlier versions are readable too. */
  readonly version: number;
}

export function computeCrc32(bytes: Uint8Array, seed = 0): number {
  return CRC32.buf(bytes, seed) >>> 0;
}

/** Offsets in the root table's vtable. */
const VERSION_FIELD = 4;
const CHECKSUM_FIELD = 6;

export function hasIdentifier(bytes: Uint8Array, format: BinaryFormat): boolean {
  return String.fromCharCode(...bytes.subarray(4, 8)) === format.identifier;
}

/** Returns a builder with capacity for `size` bytes of content, so that it never reallocates. */
export function createBuilder(size: number): Builder {
  const builder = new Builder((size + 1024) & ~7);
  builder.forceDefaults(true);
  return builder;
}

/** Writes a vector in one copy, where the generated code would write it an item at a time. */
export function writeVector(builder: Builder, items: Int32Array | Uint8Array): number {
  const vector = builder.createByteVector(new Uint8Array(items.buffer, items.byteOffset, items.byteLength));
  const buffer = builder.dataBuffer();
  buffer.writeInt32(buffer.capacity() - vector, items.length);
  return vector;
}

/** The finished builder's bytes, with the checksum filled in. */
export function finishWithChecksum(builder: Builder): Uint8Array {
  const bytes = builder.asUint8Array();
  const buffer = new ByteBuffer(bytes);
  buffer.writeUint32(getFieldOffset(buffer, CHECKSUM_FIELD), computeCrc32(bytes));
  return bytes;
}

/** Checks a file's identifier, checksum and version. */
export function openValidatedBuffer(bytes: Uint8Array, format: BinaryFormat): ByteBuffer {
  if (!hasIdentifier(bytes, format)) throw new InputError(`this is not a ${format.name}, or it is damaged`);
  // Typed arrays can only view aligned bytes.
  const buffer = new ByteBuffer(bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes));
  const offset = getFieldOffset(buffer, CHECKSUM_FIELD);
  const prefixCrc = computeCrc32(new Uint8Array(4), computeCrc32(bytes.subarray(0, offset)));
  const checksum = computeCrc32(bytes.subarray(offset + 4), prefixCrc);
  if (!(offset > 0 && offset + 4 <= bytes.length) || checksum !== buffer.readUint32(offset))
    throw createCorruptFileError(format);
  const version = buffer.readUint32(getFieldOffset(buffer, VERSION_FIELD));
  if (version < 1 || version > format.version)
    throw new InputError(`this ${format.name} has format version ${version}, and needs a newer Zoe`);
  return buffer;
}

export function createCorruptFileError(format: BinaryFormat): InputError {
  return new InputError(`this ${format.name} is cut short or damaged`);
}

function getFieldOffset(buffer: ByteBuffer, field: number): number {
  const root = buffer.readInt32(0);
  return root + buffer.__offset(root, field);
}
