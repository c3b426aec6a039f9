// Zoe's reader of DOT beside Graphviz's own, which `gvpr` runs.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { InputError } from '../../src/common/input-error.js';
import { createSeededRandom } from '../../src/common/seeded-random.js';
import { readDot } from '../../src/dungeon/formats/dot.js';
import { isDot } from '../../src/dungeon/formats/dot-tokens.js';
import { GraphBuilder } from '../../src/dungeon/formats/graph-builder.js';

const GVPR_PROGRAM = `
N { printf("%s@", name) }
E { printf("%s|%s|%s|%s@", tail.name, head.name, isAttr($G, "E", "len") ? aget($, "len") : "",
  isAttr($G, "E", "weight") ? aget($, "weight") : "") }
END_G { printf("~") }`;

/** Each graph's vertices and edges in order of name, or null if Graphviz complains. */
function parseWithGraphviz(input: string): string[][] | null {
  const { stdout, stderr, error } = spawnSync('gvpr', [GVPR_PROGRAM], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (error) throw error;
  const graphs = stdout.split('~').slice(0, -1);
  return stderr
    ? null
    : graphs.map((graph) =>
        normaliseItems(
          graph
            .split('@')
            .slice(0, -1)
            .map((item) => item.split('|')),
        ),
      );
}

function parseWithZoe(text: string): string[] | null {
  const listing = new GraphBuilder(100_000);
  try {
    readDot(text, listing);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
  const { declaredVertices, edges, measures } = listing;
  return normaliseItems([
    ...declaredVertices.map((name) => [name]),
    ...edges.map((ends, i) => [...ends, measures[i].length ?? '', measures[i].weight ?? '']),
  ]);
}

const normaliseItems = (items: string[][]) =>
  items.map((item) => [...item.slice(0, 2).sort(), ...item.slice(2)].join('|')).sort();

const NAMES = [
  ...['a', 'b', 'c', 'd', 'a', 'b', 'A', '_1', 'é', 'nodes', '1', '1.0', '-1', '.5', '2.', 'ab'],
  ...['"a"', '"a" + "b"', '"a\\\nb"', '"x y"', '"q\\"q"', '"s\\\\"', '"n\\n"', '"edge"', '"// {"', '""'],
  ...['<h>', '<<b>"</b>>', '"two\nlines"'],
];
const SEPARATORS = [
  ' ',
  ' ',
  ' ',
  ' ',
  '\n',
  '\t',
  ' /* a -- z } */ ',
  ' // a -- z\n',
  '\n# z {\n',
  ' # z\n',
];

/** Random graphs that use every rule of the grammar, as lists of tokens. */
function createDotGenerator(seed: number) {
  const random = createSeededRandom(seed);
  const pickRandom = <T>(...choices: T[]): T => choices[Math.floor(random() * choices.length)];
  const repeatRandomly = (maxCount: number, generate: () => string[]) =>
    Array.from({ length: Math.floor(random() * (maxCount + 1)) }, generate).flat();
  let hasKeys = false;
  const generateAttribute = () => [
    ...pickRandom(
      ['len', '=', pickRandom('1', '2', '"3.5"', '""')],
      ['"len"', '=', '7'],
      ['weight', '=', pickRandom('4', '5')],
      ['label', '=', pickRandom(...NAMES)],
      [hasKeys ? 'key' : 'color', '=', pickRandom('0', '1')],
    ),
    ...pickRandom([], [','], [';']),
  ];
  const generateAttributeList = () => ['[', ...repeatRandomly(3, generateAttribute), ']'];
  const generateVertex = () => [
    pickRandom(...NAMES),
    ...pickRandom([], [], [], [':', 'p'], [':', '"p"', ':', 'ne']),
  ];
  const generateEndpoint = (depth: number) =>
    depth < 3 && random() < 0.25
      ? [...pickRandom([], ['subgraph'], ['subgraph', 's'], ['SubGraph', '"t"']), ...generateBody(depth + 1)]
      : [...generateVertex(), ...(random() < 0.2 ? [',', ...generateVertex()] : [])];
  const generateStatement = (depth: number) => {
    const kind = random();
    if (kind < 0.2)
      return [
        pickRandom('edge', 'EDGE', 'edge', 'node', 'graph'),
        ...generateAttributeList(),
        ...repeatRandomly(1, generateAttributeList),
      ];
    if (kind < 0.25) return [pickRandom('len', 'rankdir', '"a"'), '=', pickRandom(...NAMES)];
    return [
      ...generateEndpoint(depth),
      ...repeatRandomly(2, () => ['--', ...generateEndpoint(depth)]),
      ...repeatRandomly(2, generateAttributeList),
    ];
  };
  const generateBody = (depth: number) => [
    '{',
    ...repeatRandomly(6 - depth, () => [...generateStatement(depth), ...pickRandom([], [';'])]),
    '}',
  ];
  const generateGraph = () => {
    // Whether a strict graph takes a second key for an edge depends on Graphviz's version.
    hasKeys = random() < 0.6;
    const name = pickRandom([], ['G'], [pickRandom(...NAMES)]);
    return [
      ...(hasKeys ? [] : [pickRandom('strict', 'Strict')]),
      pickRandom('graph', 'GRAPH'),
      ...name,
      ...generateBody(0),
    ];
  };
  const canOmitSeparator = (a: string, b = '') => /^[{}[\];,=:]$/.test(a) || /^[{}[\];,=:]$/.test(b);
  const joinTokens = (tokens: string[]) =>
    tokens
      .map(
        (token, i) =>
          token +
          (canOmitSeparator(token, tokens[i + 1])
            ? pickRandom('', pickRandom(...SEPARATORS))
            : pickRandom(...SEPARATORS)),
      )
      .join('');
  return { random, pickRandom, generateGraph, joinTokens };
}

test('2,000 random graphs have the same vertices, edges, lengths and weights', () => {
  const { generateGraph, joinTokens } = createDotGenerator(1);
  const texts = Array.from({ length: 2000 }, () => joinTokens(generateGraph()));
  const graphs = parseWithGraphviz(texts.join('\n'));
  expect(graphs).toHaveLength(texts.length);
  for (const [i, dot] of texts.entries())
    expect([isDot(dot), parseWithZoe(dot)], dot).toEqual([true, graphs[i]]);
  expect(graphs.flat().filter((item) => /\|.*\|\d/.test(item)).length).toBeGreaterThan(5000);
});

test('with a token changed, both read the same graph or both refuse it', () => {
  const { random, pickRandom, generateGraph, joinTokens } = createDotGenerator(2);
  const outcomes = { true: 0, false: 0 };
  for (let run = 0; run < 400; run++) {
    const tokens = generateGraph();
    const first = tokens.indexOf('{') + 1;
    const index = first + Math.floor(random() * (tokens.length - 1 - first));
    const insertion = pickRandom(
      [],
      [],
      ['a'],
      ['--'],
      ['->'],
      [';'],
      [','],
      [':'],
      ['+'],
      ['['],
      ['{'],
      ['node'],
      ['1x'],
    );
    const dot = joinTokens(tokens.toSpliced(index, pickRandom(0, 1), ...insertion));
    const expected = parseWithGraphviz(dot)?.[0] ?? null;
    expect(parseWithZoe(dot), dot).toEqual(expected);
    outcomes[`${expected === null}`]++;
  }
  expect(Math.min(outcomes.true, outcomes.false)).toBeGreaterThan(50);
});
