import {
  type BinaryFormat,
  computeCrc32,
  createBuilder,
  createCorruptFileError,
  finishWithChecksum,
  openValidatedBuffer,
  writeVector,
} from '../../common/binary-file.js';
import { InputError } from '../../common/input-error.js';
import { MAX_SLOTS, OPS } from '../model/card.js';
import { formatDrawing } from '../model/format-maze.js';
import type { Maze } from '../model/maze.js';
import { getReading, READINGS } from '../model/reading.js';
import { verify } from '../model/simulator.js';
import { CheckpointFile } from './generated/checkpoint-file.js';
import type { MazeTables } from './maze-tables.js';
import { ROUND_KINDS } from './proof/proof.js';
import type { Snapshot } from './search.js';
import type { Block } from './store/paths.js';
import { packUnits, unpackUnits } from './store/unit.js';

const FORMAT: BinaryFormat = { name: 'checkpoint', identifier: 'ZOEC', version: 3 };

/** Identifies the pose numbering. Checkpoints and queue jobs carry it, so a mismatch is detected. */
export function computeNumberingChecksum({ plain }: MazeTables): number {
  return plain.reduce((sum, table) => computeCrc32(new Uint8Array(table.buffer), sum), 0);
}

/** Returns a function that encodes snapshots of the search of `maze`. */
export function createCheckpointEncoder(maze: Maze, tables: MazeTables): (snapshot: Snapshot) => Uint8Array {
  const drawing = formatDrawing(maze);
  const numbering = computeNumberingChecksum(tables);
  return ({ lowerBound, best, beamWidth = 0, lemmas, round }) => {
    const vectors = [packBlocks(lemmas?.goalBlocks), packBlocks(lemmas?.startBlocks)];
    vectors.push(packUnits(round?.units ?? []));
    const bytes = vectors.reduce((sum, words) => sum + words.byteLength, drawing.length + MAX_SLOTS);
    const builder = createBuilder(bytes);
    const [goalBlocks, startBlocks, units] = vectors.map((words) => writeVector(builder, words));
    const root = CheckpointFile.createCheckpointFile(
      builder,
      FORMAT.version,
      0,
      builder.createString(drawing),
      lowerBound,
      writeVector(builder, Uint8Array.from(best ?? [])),
      beamWidth,
      numbering,
      lemmas?.startDepth ?? 0,
      lemmas?.goalDepth ?? 0,
      goalBlocks,
      startBlocks,
      round ? 1 + ROUND_KINDS.indexOf(round.kind) : 0,
      round?.costBound ?? 0,
      units,
    );
    CheckpointFile.finishCheckpointFileBuffer(builder, root);
    return finishWithChecksum(builder);
  };
}

/** Throws InputError if `bytes` is damaged, or was written for another maze or reading. */
export function decodeCheckpoint(maze: Maze, bytes: Uint8Array): Snapshot {
  const file = CheckpointFile.getRootAsCheckpointFile(openValidatedBuffer(bytes, FORMAT));
  if (file.maze() !== formatDrawing(maze)) {
    const goal = READINGS.find((other) => file.maze() === formatDrawing({ ...maze, goal: other }));
    throw new InputError(
      goal
        ? `this checkpoint was made under the reading ${goal}, not ${getReading(maze)}`
        : 'this checkpoint is of another maze',
    );
  }
  const lowerBound = file.lowerBound();
  const ops = [...(file.bestArray() ?? [])];
  const card = ops.map((op) => OPS[op]);
  const isSolution = (): boolean => verify(maze, card, { slots: MAX_SLOTS }).outcome === 'goal';
  if (lowerBound < 1 || ops.some((op) => op >= OPS.length)) throw createCorruptFileError(FORMAT);
  if (ops.length > 0 && (ops.length < lowerBound || !isSolution())) throw createCorruptFileError(FORMAT);
  const best = ops.length > 0 ? ops : null;
  if (file.version() < 3) return { lowerBound, best };

  const kind = ROUND_KINDS[file.roundKind() - 1];
  const units = unpackUnits(file.unitsArray() ?? new Int32Array());
  if (!units) throw createCorruptFileError(FORMAT);
  return {
    lowerBound,
    best,
    beamWidth: file.beamWidth() || undefined,
    lemmas: {
      goalDepth: file.settled(),
      goalBlocks: unpackBlocks(file.freshBlocksArray()),
      startDepth: file.nearDepth(),
      startBlocks: unpackBlocks(file.nearBlocksArray()),
    },
    round: kind && { kind, costBound: file.roundAim(), units },
    matchesNumbering: (tables) => file.numbering() === computeNumberingChecksum(tables),
  };
}

function packBlocks(blocks: readonly Block[] = []): Int32Array {
  return Int32Array.from(blocks.flatMap(({ root, end, ops }) => [root, end, ops.length, ...ops]));
}

function unpackBlocks(words: Int32Array | null): Block[] {
  const blocks: Block[] = [];
  for (let i = 0; words && i < words.length; i += 3 + words[i + 2]) {
    const [root, end, length] = words.subarray(i, i + 3);
    if (!(length > 0 && i + 3 + length <= words.length)) throw createCorruptFileError(FORMAT);
    blocks.push({ root, end, ops: [...words.subarray(i + 3, i + 3 + length)] });
  }
  return blocks;
}
