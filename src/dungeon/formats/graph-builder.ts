import { InputError, quoteText } from '../../common/input-error.js';
import type { NamedEdge } from '../graph/network.js';

const MAX_VERTICES = 1_000_000;
const MAX_NAME_LENGTH = 200;

/** An edge's length and weight, unparsed. */
export interface Measures {
  length?: string;
  weight?: string;
}

/** A graph as its file lists it, whatever the format. */
export class GraphBuilder {
  readonly edges: NamedEdge[] = [];
  /** For each edge, its line number and its measures. */
  readonly lines: number[] = [];
  readonly measures: Measures[] = [];
  /** Vertices that are declared apart from the edges, and so may have none. */
  readonly declaredVertices: string[] = [];

  constructor(readonly maxEdges: number) {}

  addEdge(from: string, to: string, line: number, measures: Measures = {}): void {
    this.assertCapacity(this.edges.push([normalizeName(from, line), normalizeName(to, line)]), line);
    this.lines.push(line);
    this.measures.push(measures);
  }

  assertCapacity(edgeCount: number, line: number): void {
    if (edgeCount > this.maxEdges)
      throw new InputError(`the graph has more than ${this.maxEdges} edges`, line);
  }

  addVertex(name: string, line: number): void {
    if (this.declaredVertices.push(normalizeName(name, line)) > MAX_VERTICES)
      throw createVertexLimitError(line);
  }

  /** Declares `count` vertices, named by the numbers from `first` on. */
  addNumberedVertices(first: number, count: number, line: number): void {
    if (count > MAX_VERTICES) throw createVertexLimitError(line);
    for (let vertex = first; vertex < first + count; vertex++) this.declaredVertices.push(`${vertex}`);
  }
}

function createVertexLimitError(line: number): InputError {
  return new InputError(`the graph has more than ${MAX_VERTICES} vertices`, line);
}

function normalizeName(name: string, line: number): string {
  if (name.length > MAX_NAME_LENGTH)
    throw new InputError(`a name has more than ${MAX_NAME_LENGTH} characters`, line);
  if (/^[ -~]*$/.test(name)) return name;
  // Bytes that are not UTF-8 all read alike, which could merge two names.
  if (/[^\P{Cc}\t\n]|\uFFFD/u.test(name))
    throw new InputError(`${quoteText(name)} has a control character, or is not UTF-8 text`, line);
  return name.normalize();
}
