// Tokenizes DOT as Graphviz's scanner does.
import { InputError, quoteText } from '../../common/input-error.js';

export interface Token {
  /** A keyword in lower case, punctuation such as `--`, or one of `name`, `string` and `end`. */
  readonly kind: string;
  readonly text: string;
  readonly line: number;
}

const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|(?:\/\/|#)[^\n]*/.source;
const STRING = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"/.source;
const WORD = /-?[\w.\u0080-\uffff]+/.source;
const NAME = /^(?:[^\d.-][^.]*|-?(?:\d+\.?\d*|\.\d+))$/;
const KEYWORD = /^(?:strict|(?:di|sub)?graph|node|edge)$/i;
const ESCAPES: Record<string, string> = { '"': '"', '\n': '' };
const GRAPH_HEADER = /^[ \t]*(strict\s+)?(di)?graph\b\s*((""(\s*\+\s*"")*|[^\s{"]+)\s*)?\{/im;

/** Whether some line opens a graph, so that a title above one is refused and not read as an edge. */
export function isDot(text: string): boolean {
  const maskToken = (token: string): string => (/^["<]/.test(token) ? '""' : ' ');
  return GRAPH_HEADER.test(text.replace(new RegExp(`${STRING}|<[^{\\n]{0,200}>|${COMMENT}`, 'g'), maskToken));
}

export function createSyntaxError(cause: string, line: number): InputError {
  return new InputError(`this DOT cannot be read: ${cause}`, line);
}

export function* tokenizeDot(source: string): Generator<Token, never> {
  const scanner = new RegExp(`([ \\t\\n]+|${COMMENT})|(${STRING})|(${WORD})|-[->]|[^]|$`, 'y');
  for (let line = 1; ;) {
    const start = scanner.lastIndex;
    const [text, whitespace, string, word] = scanner.exec(source) as RegExpExecArray;
    if (string) {
      const unescaped = string.replace(/\\([\s\S])/g, (pair, character) => ESCAPES[character] ?? pair);
      yield { kind: 'string', text: unescaped.slice(1, -1), line };
    } else if (text === '<') {
      scanner.lastIndex = findHtmlEnd(source, start, line);
      yield { kind: 'string', text: source.slice(start + 1, scanner.lastIndex - 1), line };
    } else if (word) {
      // Graphviz would cut "1st" into two names, with a warning.
      if (!NAME.test(word)) throw createSyntaxError(`${quoteText(word)} needs quotation marks`, line);
      yield { kind: KEYWORD.test(word) ? word.toLowerCase() : 'name', text, line };
    } else if (!whitespace) yield { kind: text || 'end', text, line };
    for (let offset = start; offset < scanner.lastIndex; offset++) if (source[offset] === '\n') line++;
  }
}

/** An HTML string ends where its angle brackets balance. */
function findHtmlEnd(source: string, start: number, line: number): number {
  for (let offset = start, depth = 0; offset < source.length; offset++) {
    if (source[offset] === '<') depth++;
    if (source[offset] === '>' && --depth === 0) return offset + 1;
  }
  throw createSyntaxError('a "<" is not closed', line);
}
