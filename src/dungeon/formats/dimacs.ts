// DIMACS's undirected graphs, and PACE's .gr, which is the same with no "e" before an edge.
import { formatCount, formatInteger } from '../../common/counts.js';
import { InputError, quoteText } from '../../common/input-error.js';
import { formatSkippedTitle, splitLines, type WarningHandler } from '../../common/lines.js';
import type { GraphBuilder } from './graph-builder.js';

export const PROBLEM_LINE = /^[ \t]*p[ \t]+(\w+)[ \t]+(\d+)[ \t]+(\d+)[ \t]*$/im;
/** Problems on formulas, directed graphs or hypergraphs, whose lines can look like edges. */
const OTHER_PROBLEMS = /^(w?cnf|sp|max|min|asn|hs|htd)$/i;

export function readDimacs(text: string, builder: GraphBuilder, warn: WarningHandler): void {
  let problem: { vertices: number; edges: number; line: number } | undefined;
  for (const { number: line, text: rawLine } of splitLines(text)) {
    const content = rawLine.trim();
    // An "n" line gives a vertex a weight.
    if (/^(c|#|n\s|$)/i.test(content)) continue;
    if (!problem) {
      const [, kind, vertices, edges] = PROBLEM_LINE.exec(content) ?? [];
      if (kind === undefined && line === 1 && /\p{L}{3}/u.test(content))
        warn(formatSkippedTitle(content), line);
      else if (kind === undefined)
        throw new InputError(`${quoteText(content)} comes before the "p" line`, line);
      else if (OTHER_PROBLEMS.test(kind))
        throw new InputError(`"p ${kind}" is not an undirected graph`, line);
      else {
        problem = { vertices: Number(vertices), edges: Number(edges), line };
        builder.addNumberedVertices(1, problem.vertices, line);
      }
      continue;
    }
    const [, from, to, weight] = /^(?:e\s+)?(\d+)\s+(\d+)(?:\s+([\d.]+))?$/i.exec(content) ?? [];
    if (from === undefined)
      throw new InputError(`${quoteText(content)} is not an edge, such as "e 1 2" or "1 2"`, line);
    const { vertices } = problem;
    const outOfRange = [from, to].map(Number).find((vertex) => vertex < 1 || vertex > vertices);
    if (outOfRange !== undefined)
      throw new InputError(`the vertices are 1 to ${formatInteger(vertices)}, not ${outOfRange}`, line);
    builder.addEdge(`${Number(from)}`, `${Number(to)}`, line, { weight });
  }

  const { length } = builder.edges;
  if (problem && problem.edges !== length) {
    const mismatch = `this line promises ${formatCount(problem.edges, 'edge')}, and the file lists ${formatInteger(length)}`;
    // Some well-known files count each edge at both its ends, or list it from both.
    if (problem.edges !== 2 * length && 2 * problem.edges !== length)
      throw new InputError(mismatch, problem.line);
    warn(mismatch, problem.line);
  }
}
