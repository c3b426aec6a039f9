// Checks the import graph of src, type imports and dynamic imports included.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const SOURCE_DIRECTORY = new URL('../src/', import.meta.url);
const SPECIFIER_PATTERN = /\b(?:from |import |import\()'([^'?]+)[^']*'/g;

const CORE = ['common', 'search'];
const DOMAINS = ['robot', 'event', 'ant', 'dungeon'];

/** The layering of docs/development.md: what each entry of src may import. `node:` is Node's own modules. */
const ALLOWED_IMPORTS = {
  checker: ['node:'],
  common: [],
  search: ['common'],
  robot: CORE,
  ant: CORE,
  dungeon: CORE,
  event: [...CORE, 'robot'],
  web: [...CORE, ...DOMAINS],
  node: [...CORE, ...DOMAINS, 'node:'],
  cli: [...CORE, ...DOMAINS, 'checker', 'node', 'node:'],
  'index.ts': [...CORE, ...DOMAINS, 'node'],
};

function readImports(importer) {
  const text = readFileSync(new URL(importer, SOURCE_DIRECTORY), 'utf8');
  return [...text.matchAll(SPECIFIER_PATTERN)].flatMap(([, specifier]) => {
    if (specifier.startsWith('node:')) return { importer, target: 'node:' };
    return specifier.startsWith('.') ? { importer, target: posix.join(importer, '..', specifier) } : [];
  });
}

/** An area's api.ts, and the exact search's driver, sit above subdirectories that use the files beside them. */
function isFacadeImport({ importer, target }) {
  const directory = posix.dirname(importer);
  return (importer.endsWith('/api.ts') || directory === 'robot/exact') && target.startsWith(`${directory}/`);
}

/** The directories of both paths, cut one level below their common ancestor. */
function toDirectoryEdge({ importer, target }) {
  const [from, to] = [importer, target].map((path) => path.split('/').slice(0, -1));
  let depth = 0;
  while (depth < from.length && from[depth] === to[depth]) depth++;
  return [from, to].map((segments) => segments.slice(0, depth + 1).join('/'));
}

/** The imports between two directories that lie on a cycle. */
function findCyclicImports(imports) {
  const edges = imports.map(toDirectoryEdge);
  const successors = new Map();
  for (const [from, to] of edges) successors.set(from, (successors.get(from) ?? new Set()).add(to));
  return imports.filter((_, index) => {
    const [from, to] = edges[index];
    const reachable = new Set([to]);
    for (const directory of reachable)
      for (const next of successors.get(directory) ?? []) reachable.add(next);
    return from !== to && reachable.has(from);
  });
}

const sourceImports = readdirSync(SOURCE_DIRECTORY, { recursive: true })
  .filter((path) => /\.(tsx?|m[jt]s)$/.test(path))
  .flatMap((path) => readImports(path.replaceAll('\\', '/')));

test('every import follows the layering', () => {
  expect(sourceImports).toContainEqual({ importer: 'index.ts', target: 'search/api.js' });
  const violations = sourceImports.filter(({ importer, target }) => {
    const [from, to] = [importer, target].map((path) => path.split('/')[0]);
    return from !== to && !ALLOWED_IMPORTS[from].includes(to);
  });
  expect(violations).toEqual([]);
});

test('no directories import each other, directly or through others', () => {
  const imports = sourceImports.filter((entry) => entry.target !== 'node:' && !isFacadeImport(entry));
  expect(findCyclicImports(imports).map(({ importer, target }) => `${importer} -> ${target}`)).toEqual([]);
});

test('the cycle check reports an indirect cycle, and no import outside it', () => {
  const cycle = [
    { importer: 'a/x.ts', target: 'a/b/x.js' },
    { importer: 'a/b/deep/x.ts', target: 'a/c/x.js' },
    { importer: 'a/c/x.ts', target: 'a/y.js' },
  ];
  expect(findCyclicImports([...cycle, { importer: 'a/c/x.ts', target: 'd/x.js' }])).toEqual(cycle);
});
