// What the commands that read a graph share.
import { formatCount } from '../../../common/counts.js';
import type { WarningHandler } from '../../../common/lines.js';
import { type GraphOptions, readGraph } from '../../../dungeon/formats/graph-file.js';
import type { NamedNetwork } from '../../../dungeon/graph/network.js';
import { createFileWarner } from '../../../node/files/command-state.js';
import { readText } from '../../../node/files/files.js';
import { printWarning } from '../../terminal.js';

const MAX_GRAPH_MEGABYTES = 32;

export const graphArgument = {
  type: 'string',
  demandOption: true,
  describe: 'An edge list, PACE, DIMACS, DOT or graph6 file, or - for standard input',
} as const;

export const headerFlag = {
  type: 'boolean',
  describe: "Skip an edge list's first row. With --no-header it is an edge",
} as const;

export const multigraphFlag = { type: 'boolean', describe: 'Count loops and repeated edges' } as const;

export function readGraphFile<T>(file: string, parseText: (text: string, warn: WarningHandler) => T): T {
  return readText(file, MAX_GRAPH_MEGABYTES, (text) => parseText(text, createFileWarner(file)));
}

/** `filtered` is `original` without loops and repeated edges, unless `multigraph`. Warns if they differ. */
export function loadGraph(
  file: string,
  { multigraph, ...options }: GraphOptions & { readonly multigraph?: boolean },
): { original: NamedNetwork; filtered: NamedNetwork } {
  const original = readGraphFile(file, (text, onWarning) => readGraph(text, options, onWarning));
  const network = multigraph ? original.network : original.network.toSimpleGraph();
  const ignoredCount = original.network.edgeCount - network.edgeCount;
  if (ignoredCount > 0)
    printWarning(
      `ignored ${formatCount(ignoredCount, 'repeated or looping edge')}, which --multigraph would count`,
    );
  return { original, filtered: { ...original, network } };
}
