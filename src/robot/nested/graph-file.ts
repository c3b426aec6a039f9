import {
  type BinaryFormat,
  createBuilder,
  createCorruptFileError,
  finishWithChecksum,
  openValidatedBuffer,
  writeVector,
} from '../../common/binary-file.js';
import { computeGraphBytes } from '../../search/graph.js';
import { LimitReached } from '../../search/limits.js';
import { OPS } from '../model/card.js';
import { formatMaze } from '../model/format-maze.js';
import { parseMaze } from '../model/parse-maze.js';
import { getReading } from '../model/reading.js';
import type { CompiledMaze } from './compile-maze.js';
import { GraphFile } from './generated/graph-file.js';

/** @internal */
export const GRAPH_FORMAT: BinaryFormat = { name: 'compiled graph', identifier: 'ZOEG', version: 2 };
/** @internal FlatBuffers offsets have 31 bits. */
export const MAX_GRAPH_MEGABYTES = 2047;

/** Returns `compiled` as the bytes of a `.zoeg` file. Throws LimitReached above 2,047 MB. */
export function encodeGraph(compiled: CompiledMaze): Uint8Array {
  const { maze, nesting, graph, bufferHistory } = compiled;
  const text = new TextEncoder().encode(formatMaze(maze));
  const size = computeGraphBytes(graph) + bufferHistory.byteLength + text.length;
  if (size > MAX_GRAPH_MEGABYTES * 2 ** 20) throw new LimitReached('memory');
  const builder = createBuilder(size);
  const root = GraphFile.createGraphFile(
    builder,
    // Version 2 only adds a reading to the maze's text, so `stop` graphs stay readable by older releases.
    getReading(maze) === 'stop' ? 1 : GRAPH_FORMAT.version,
    0,
    builder.createString(text),
    nesting,
    writeVector(builder, graph.offsets),
    writeVector(builder, graph.targets),
    writeVector(builder, graph.labels),
    writeVector(builder, graph.goals),
    writeVector(builder, graph.states),
    writeVector(builder, bufferHistory),
  );
  GraphFile.finishGraphFileBuffer(builder, root);
  return finishWithChecksum(builder);
}

/** Returns the compiled maze in the `.zoeg` file `bytes`, as views, not copies. Throws InputError if it is corrupt. */
export function decodeGraph(bytes: Uint8Array): CompiledMaze {
  const file = GraphFile.getRootAsGraphFile(openValidatedBuffer(bytes, GRAPH_FORMAT));
  const readVector = <T>(read: () => T | null): T => {
    try {
      const vector = read();
      if (vector !== null) return vector;
    } catch {
      // The vector runs past the end of the file.
    }
    throw createCorruptFileError(GRAPH_FORMAT);
  };
  const offsets = readVector(() => file.offsetsArray());
  const targets = readVector(() => file.targetsArray());
  const compiled: CompiledMaze = {
    maze: parseMaze(readVector(() => file.maze())),
    nesting: file.nesting(),
    bufferHistory: readVector(() => file.bufferHistoryArray()),
    graph: {
      nodes: offsets.length - 1,
      edges: targets.length,
      offsets,
      targets,
      labels: readVector(() => file.labelsArray()),
      costs: null,
      goals: readVector(() => file.goalsArray()),
      width: 2,
      states: readVector(() => file.statesArray()),
    },
  };
  if (!isWellFormed(compiled)) throw createCorruptFileError(GRAPH_FORMAT);
  return compiled;
}

/** Validates the structure: the FlatBuffers runtime has no verifier, and a checksum only detects corruption. */
function isWellFormed({ graph, bufferHistory }: CompiledMaze): boolean {
  const { nodes, edges, offsets, targets, labels, goals, states } = graph;
  if (nodes < 1 || labels.length !== edges || states.length !== 2 * nodes || goals.length * 8 < nodes)
    return false;
  if (offsets[0] !== 0 || offsets[nodes] !== edges) return false;
  for (let node = 0; node < nodes; node++)
    if (offsets[node] > offsets[node + 1] || states[2 * node + 1] >>> 0 > bufferHistory.length) return false;
  let reachedCount = 1;
  for (let edge = 0; edge < edges; edge++) {
    if (targets[edge] >>> 0 > reachedCount || labels[edge] >= OPS.length) return false;
    if (targets[edge] === reachedCount) reachedCount++;
  }
  return reachedCount === nodes && bufferHistory.every((origin, i) => origin >>> 0 < (i + 1) * OPS.length);
}
