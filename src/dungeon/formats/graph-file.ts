import { type Exact, Fraction } from '../../common/fraction.js';
import { InputError, quoteText } from '../../common/input-error.js';
import { normalizeNewlines, type WarningHandler } from '../../common/lines.js';
import { buildNamedNetwork, type NamedEdge, type NamedNetwork } from '../graph/network.js';
import { MAX_EDGES } from '../graph/search-numbers.js';
import { readExact } from '../model/plan.js';
import { type Corridor, MAX_CORRIDORS } from '../model/team-plan.js';
import { PROBLEM_LINE, readDimacs } from './dimacs.js';
import { readDot } from './dot.js';
import { isDot } from './dot-tokens.js';
import { type EdgeListOptions, readEdgeList } from './edge-list.js';
import { GraphBuilder } from './graph-builder.js';
import { readGraph6 } from './graph6.js';

export interface EdgeFile {
  /** A vertex with no edge is given as a loop. */
  readonly edges: NamedEdge[];
  /** The lines that were skipped or may be misread, as "line N: reason". */
  readonly warnings: string[];
}

export type GraphFileOptions = Pick<EdgeListOptions, 'header'>;

/**
 * Parses `text` as an edge list, PACE's .gr, DIMACS, DOT or graph6, detected by content, and returns its edges
 * and warnings. `header` says whether an edge list's first row is a header. Throws InputError if invalid.
 */
export function parseEdges(text: string, { header }: GraphFileOptions = {}): EdgeFile {
  const warnings: string[] = [];
  const { names, network } = readGraph(text, { maxEdges: MAX_EDGES, header }, (reason, line) =>
    warnings.push(`line ${line}: ${reason}`),
  );
  const edges: NamedEdge[] = [];
  const { ends } = network;
  for (let end = 0; end < ends.length; end += 2) edges.push([names[ends[end]], names[ends[end + 1]]]);
  for (const [vertex, name] of names.entries()) if (network.getDegree(vertex) === 0) edges.push([name, name]);
  return { edges, warnings };
}

/** @internal */
export interface GraphOptions extends GraphFileOptions {
  readonly maxEdges: number;
  /** Throw on a weighted edge, for a result that weights would change. */
  readonly refuseWeights?: boolean;
}

/** @internal */
export function readGraph(text: string, options: GraphOptions, warn: WarningHandler): NamedNetwork {
  const builder = new GraphBuilder(options.maxEdges);
  const graph = parseGraphText(text, builder, options, warn);
  const { lines, measures } = builder;
  const weightIndex = measures.findIndex(({ weight }) => weight && Fraction.parse(weight)?.toNumber() !== 1);
  if (options.refuseWeights && weightIndex >= 0)
    throw new InputError(
      'this edge has a weight, and the walks treat all edges alike: give --unweighted to leave weights out',
      lines[weightIndex],
    );
  const lengthIndex = measures.findIndex(({ length }) => length !== undefined);
  if (lengthIndex >= 0) warn("the edges' lengths play no part here", lines[lengthIndex]);
  if (weightIndex >= 0) warn("the edges' weights play no part here", lines[weightIndex]);
  return graph;
}

/** @internal Every edge is a corridor. One with no length of its own has `defaultLength`. */
export function readCorridors(
  text: string,
  { defaultLength, header }: GraphFileOptions & { readonly defaultLength?: Exact },
  warn: WarningHandler,
): Corridor[] {
  const builder = new GraphBuilder(MAX_CORRIDORS);
  const { names, network } = parseGraphText(text, builder, { header, lengths: true }, warn);
  const { edges, lines, measures } = builder;
  // In DOT a weight is a layout hint. In other formats it is the usual name for a length.
  const measure = isDot(text) || measures.some(({ length }) => length) ? 'length' : 'weight';
  const isolated = names.find((_, vertex) => network.getDegree(vertex) === 0);
  if (isolated !== undefined) throw new InputError(`no corridor leads to ${quoteText(isolated)}`);
  const pairs = edges.map((_, i) => network.getPairKey(network.ends[2 * i], network.ends[2 * i + 1]));
  const duplicate = pairs.findIndex((pair, i) => pairs.indexOf(pair) < i);
  if (duplicate >= 0) {
    const pairText = edges[duplicate].map(quoteText).join(' and ');
    warn(`${pairText} are joined again, by a corridor of its own`, lines[duplicate]);
  }
  const unusedIndex = measures.findIndex((edge) => edge.weight && !edge[measure]);
  if (unusedIndex >= 0) warn('this edge has a weight, which is not read as its length', lines[unusedIndex]);
  return edges.map(([from, to], i) => {
    const length = measures[i][measure] ?? defaultLength;
    if (length === undefined)
      throw new InputError('this corridor has no length: add one, or give --length for all such', lines[i]);
    return { from, to, length: readExact('a length', length, 'above 0', () => lines[i]).toExact() };
  });
}

function parseGraphText(
  source: string,
  builder: GraphBuilder,
  options: EdgeListOptions,
  warn: WarningHandler,
): NamedNetwork {
  const text = normalizeNewlines(source);
  if (isDot(text)) readDot(text, builder);
  else if (PROBLEM_LINE.test(text)) readDimacs(text, builder, warn);
  else if (!readGraph6(text, builder)) readEdgeList(text, builder, options, warn);
  const graph = buildNamedNetwork(builder.edges, builder.declaredVertices);
  if (graph.names.length === 0) throw new InputError('the file has no edges');
  warnOfSimilarNames(graph.names, builder, warn);
  return graph;
}

function warnOfSimilarNames(names: readonly string[], builder: GraphBuilder, warn: WarningHandler): void {
  const spellings = new Map<string, string>();
  for (const name of names) {
    const normalized = name.normalize('NFKC').toLowerCase().replace(/\.$/, '');
    const earlier = spellings.get(normalized);
    if (earlier !== undefined) {
      const line = builder.lines[builder.edges.findIndex((edge) => edge.includes(name))] ?? 1;
      warn(`${quoteText(earlier)} and ${quoteText(name)} look alike, but are read as two vertices`, line);
      return;
    }
    spellings.set(normalized, name);
  }
}
