// nauty's graph6: the count of vertices, then the upper triangle of the adjacency matrix, six bits a character.
import { InputError } from '../../common/input-error.js';
import type { GraphBuilder } from './graph-builder.js';

const HEADER = '>>graph6<<';
const ASCII_OFFSET = 63;

/** Returns whether the text is graph6. */
export function readGraph6(text: string, builder: GraphBuilder): boolean {
  const [, leadingSpace, first, trailing] = /^(\s*)(\S*)[^\S\n]*(?:$|\n\s*(\S?))/.exec(text) ?? [];
  if (first === undefined) return false;
  const line = leadingSpace.split('\n').length;
  if (/^(>>(sparse|digraph)6<<|[:&][?-~]+$)/.test(first))
    throw new InputError('this is sparse6 or digraph6: convert it to graph6, as with "copyg -g"', line);
  const code = first.replace(HEADER, '');
  const shape = parseShape(code);
  if (!shape && first.startsWith(HEADER)) throw new InputError('the graph6 is cut short or damaged', line);
  // An edge of two short names with a bar between them can pass for graph6.
  if (!shape || (trailing && code === first && code.includes('|'))) return false;
  if (trailing)
    throw new InputError('the file has more than one graph6 line: give one graph at a time', line + 1);

  builder.addNumberedVertices(0, shape.vertexCount, line);
  for (let to = 1, bit = 0; to < shape.vertexCount; to++)
    for (let from = 0; from < to; from++, bit++)
      if (((code.charCodeAt(shape.start + Math.floor(bit / 6)) - ASCII_OFFSET) << (bit % 6)) & 32)
        builder.addEdge(`${from}`, `${to}`, line);
  return true;
}

/** Null unless the code has just the bits that its count of vertices calls for, padded with zeros. */
function parseShape(code: string): { vertexCount: number; start: number } | null {
  if (code === '' || /[^?-~]/.test(code)) return null;
  const start = code.startsWith('~') ? 4 : 1;
  const digits = [...code.slice(start === 1 ? 0 : 1, start)];
  const vertexCount = digits.reduce((count, digit) => 64 * count + digit.charCodeAt(0) - ASCII_OFFSET, 0);
  const paddingBits = 6 * (code.length - start) - (vertexCount * (vertexCount - 1)) / 2;
  if (paddingBits < 0 || paddingBits >= 6) return null;
  const padding = (code.charCodeAt(code.length - 1) - ASCII_OFFSET) % 2 ** paddingBits;
  return padding === 0 ? { vertexCount, start } : null;
}
