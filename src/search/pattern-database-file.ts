import {
  type BinaryFormat,
  createBuilder,
  createCorruptFileError,
  finishWithChecksum,
  openValidatedBuffer,
  writeVector,
} from '../common/binary-file.js';
import type { DistanceTable } from './distances.js';
import { PatternDatabaseFile } from './generated/pattern-database-file.js';

export const DATABASE_FORMAT: BinaryFormat = { name: 'pattern database', identifier: 'ZOEP', version: 1 };

/** pattern-database.fbs documents the fields. */
export interface StoredDatabase {
  readonly allMoves: string;
  readonly someMoves: string;
  readonly key: string;
  readonly table: DistanceTable;
}

export function encodeDatabase({ allMoves, someMoves, key, table }: StoredDatabase): Uint8Array {
  const builder = createBuilder(table.byteLength + 3 * key.length);
  const root = PatternDatabaseFile.createPatternDatabaseFile(
    builder,
    DATABASE_FORMAT.version,
    0,
    builder.createString(allMoves),
    builder.createString(someMoves),
    builder.createString(key),
    table.BYTES_PER_ELEMENT,
    writeVector(builder, new Uint8Array(table.buffer, table.byteOffset, table.byteLength)),
  );
  PatternDatabaseFile.finishPatternDatabaseFileBuffer(builder, root);
  return finishWithChecksum(builder);
}

/** Throws InputError if `bytes` is corrupt or has an unsupported version. */
export function decodeDatabase(bytes: Uint8Array): StoredDatabase {
  const file = PatternDatabaseFile.getRootAsPatternDatabaseFile(openValidatedBuffer(bytes, DATABASE_FORMAT));
  const entries = file.distancesArray();
  const entryBytes = file.entryBytes();
  if (!entries || (entryBytes !== 1 && entryBytes !== 8) || entries.length % entryBytes !== 0)
    throw createCorruptFileError(DATABASE_FORMAT);
  return {
    allMoves: file.allMoves() ?? '',
    someMoves: file.someMoves() ?? '',
    key: file.key() ?? '',
    // Doubles are copied, since the vector need not be aligned for them.
    table: entryBytes === 1 ? entries : new Float64Array(entries.slice().buffer),
  };
}
