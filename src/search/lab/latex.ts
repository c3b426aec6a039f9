import type { SummaryTable } from './tables.js';

/** Characters that LaTeX would parse as commands or typeset incorrectly. */
const LATEX_ESCAPES: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '×': '$\\times$',
  '∞': '$\\infty$',
};

function escapeLatex(text: string): string {
  return text
    .replace(/\p{Cc}/gu, ' ')
    .replace(/[\\~^<>|×∞&%$#_{}]/g, (character) => LATEX_ESCAPES[character] ?? `\\${character}`);
}

/** Formats the summary as a table for `\input`. It requires no LaTeX package. */
export function formatLatexSummary({ title, notes, columns, cells }: SummaryTable): string {
  const formatRow = (texts: readonly string[]): string => `    ${texts.map(escapeLatex).join(' & ')} \\\\`;
  return [
    '\\begin{table}',
    '  \\centering',
    '  \\small',
    `  \\caption{${escapeLatex([`${title}.`, ...notes].join(' '))}}`,
    `  \\begin{tabular}{${columns.map(({ isNumeric }) => (isNumeric ? 'r' : 'l')).join('')}}`,
    '    \\hline',
    formatRow(columns.map((column) => column.title)),
    '    \\hline',
    ...cells.map(formatRow),
    '    \\hline',
    '  \\end{tabular}',
    '\\end{table}\n',
  ].join('\n');
}
