import { formatTable } from '../../src/cli/table.js';

/** Prints a table whose first column is left-aligned. Numbers are formatted by `formatNumber`. */
export function printTable(titles: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  const columns = titles.map((title, i) => ({ title, isNumeric: i > 0 }));
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? formatNumber(cell) : cell)));
  console.log(`${formatTable(columns, cells).join('\n')}\n`);
}

export type Target = readonly [name: string, target: string, measured: string, isMet: boolean];

export function printTargets(targets: readonly Target[]): void {
  printTable(
    ['', 'target', 'measured', ''],
    targets.map(([name, target, measured, isMet]) => [name, target, measured, isMet ? 'met' : 'MISSED']),
  );
}

export function compareWithMinimum(name: string, minimum: number, value: number, unit = '×'): Target {
  return [
    name,
    `at least ${formatNumber(minimum)}${unit}`,
    `${formatNumber(value)}${unit}`,
    value >= minimum,
  ];
}

export function compareWithMaximum(name: string, maximum: number, value: number, unit = '×'): Target {
  return [name, `at most ${formatNumber(maximum)}${unit}`, `${formatNumber(value)}${unit}`, value <= maximum];
}

/** Three significant digits below 100, and a whole number from there on. */
export function formatNumber(value: number): string {
  return value.toLocaleString(
    'en',
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

export function formatSeconds(ms: number): string {
  return `${formatNumber(ms / 1000)} s`;
}

export function exitWithMessage(message: string): never {
  console.error(message);
  process.exit(2);
}
