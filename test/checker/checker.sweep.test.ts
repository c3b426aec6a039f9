import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadMaze } from 'zoe';
import { check } from 'zoe/checker';
import { createTempDirectory } from '../support/cli.js';
import { KNOWN_OPTIMA } from '../support/known-optima.js';
import {
  type Case,
  createCertificate,
  generateBruteForceCases,
  generateSolverCases,
  HANDWRITTEN_CASES,
} from './cases.js';
import { expectVerdicts } from './expect-verdicts.js';
import { createCorridorMachine, createJumpingMachine, hasCorrectVerdicts } from './machines.js';

const { prepareFile } = createTempDirectory();
const SOURCE = readFileSync(new URL('../../src/checker/checker.mjs', import.meta.url), 'utf8');

/** Every table gets one hash, so that only comparing them tells them apart. */
const CONSTANT_HASH = ['& 0x3fffffff', '& 0'];
/** Every state is queued regardless of slack, so that short blocks exercise duplicate detection. */
const QUEUE_ALL = ['MIN_QUEUED_SLACK = 4', 'MIN_QUEUED_SLACK = 1'];

/** Each replaces some text of the checker, and the cases must detect it. */
const FAULTS: Record<string, string[]> = {
  'a pose may be listed twice': ['.size < bounds.length', '.size < 0'],
  'a bound may be a fraction': ['Number.isInteger(number)', 'Number.isFinite(number)'],
  'rows may be ragged': [' && row.length === width', ''],
  'there may be two starts': ['.length !== 1', '.length < 1'],
  'thin walls are ignored': [' || thinWalls.has(side)', ''],
  'a thin wall has one side': ['min(x, toX)', 'x'],
  'a touch does not end a move': ['if (isTouchWin() || ', 'if ('],
  'a wall after a touch is a crash': ['stepForward()) && !isTouchWin()', 'stepForward())'],
  'finish is read as stop': [" && goal !== 'finish'", ''],
  'yellow squares are floor': [", Y: 'yellow'", ''],
  'a repeat may reach before slot 1': ['repeatLength > i', 'repeatLength > i + 1'],
  'a card need not win': ['distances.get(pose) !== 0', 'false'],
  'the start may be below the lower bound': ['h(START) < lowerBound', 'false'],
  'unlisted poses claim nothing': ['?? otherwise', '?? 0'],
  'a pose on green keeps its number': ['distances.get(p) > 0', 'p >= START && distances.has(p)'],
  'a block must break the rule by two': ['h[pose] <= slack', 'h[pose] < slack'],
  'P1 is left out': ['applyStep(x, x, y,', 'void (x, x, y,'],
  'P2 is left out': ['applyStep(y, x, y,', 'void (y, x, y,'],
  'P3 is left out': ['applyStep(z, x, y,', 'void (z, x, y,'],
  'a P2 is left out': ['applyStep(compose(x, a),', 'void (compose(x, a),'],
  'a P3 is left out': ['applyStep(compose(y, a),', 'void (compose(y, a),'],
  'a b P3 is left out': ['applyStep(compose(x, ab),', 'void (compose(x, ab),'],
  'a repeat cannot end a block': ['slack > 0 &&', 'slack > 1 &&'],
  'a P2 cannot end a block': ['2)) return;\n    for (const { a, aP2', '3)) return;\n    for (const { a, aP2'],
  'a P3 cannot end a block': ['2)) return;\n    for (const { a, aP3', '3)) return;\n    for (const { a, aP3'],
  'a b P3 cannot end a block': ['hasSlack(bucket, 3)', 'hasSlack(bucket, 4)'],
  'a bucket has the slack of its lowest state': ['bucket.some(', 'bucket.length > 0 && bucket.every('],
  'the last layer is dropped': ['length < layers.length', 'length < layers.length - 1'],
  'states are merged whatever their y': [...QUEUE_ALL, '(x, y.id, queued)', '(x, 1, queued)'],
  'states are merged whatever their pose': ['live.length + pose', 'live.length'],
  'states are merged whatever their slack': [
    ...QUEUE_ALL,
    'slack > (x.closed.get(key) ?? 0)',
    '!x.closed.has(key)',
  ],
  'the hash is trusted': [...CONSTANT_HASH, 'if (p === count) return cached', 'return cached'],
  'the level test is a slot short': ['minH[path[s + 1]] <= slack', 'minH[path[s + 1]] < slack'],
  'the level test ignores z': ['= min(x, y, z)', '= min(x, y)'],
  'the level test ignores y': ['MINUS_ONE[min(x, y)]', 'MINUS_ONE[x]'],
  'the level test ignores two plain slots': ['= MINUS_TWO[x]', '= DEAD'],
  'the level test gains nothing by a plain slot': ['l - n,', 'l,'],
  'the level test stops after one slot': ['s = 2; s <= slack', 's = 2; slack > 2 && s <= slack'],
  'a partial row counts as complete': ['(rowCount * ROW, path[s]', '(rowCount++ * ROW, path[s]'],
  'a table does not look at higher levels': ['min(scratch[l], scratch[l + 1])', 'scratch[l]'],
  'the minimum h does not look at higher levels': ['min(minH[l], minH[l + 1])', 'minH[l]'],
};

let copyCount = 0;
async function importEditedChecker(edits: string[]) {
  let text = `${SOURCE}export { searchBlocks };`;
  for (let i = 0; i < edits.length; i += 2) {
    expect(text.split(edits[i]), edits[i]).toHaveLength(2);
    text = text.replace(edits[i], edits[i + 1]);
  }
  return import(pathToFileURL(prepareFile(`checker-${copyCount++}.mjs`, text)).href);
}

describe('seeded mazes', () => {
  let cases: Case[];
  let machines: ReturnType<typeof createJumpingMachine>[];
  beforeAll(() => {
    const listSeeds = (count: number) => [...Array(count).keys()];
    // Corridor 13 is the first that needs a duplicate with more slack, and 106 a table to look at higher levels.
    machines = [
      ...listSeeds(150).map(createJumpingMachine),
      ...[...listSeeds(12), 13, 106].map(createCorridorMachine),
    ];
    cases = [...HANDWRITTEN_CASES, ...generateBruteForceCases(3, 5), ...generateSolverCases(6)];
  });

  test('true bounds pass, and every raised one is caught with a block that shows it', () => {
    expect(expectVerdicts(check, cases)).toBeGreaterThan(300);
  });

  test.each([
    ['as it is', []],
    ['if every hash collides', CONSTANT_HASH],
    ['if every state is queued', QUEUE_ALL],
  ])('the search gives correct verdicts on synthetic tables %s', async (_, edits) => {
    const { searchBlocks } = await importEditedChecker(edits);
    expect(machines.findIndex((machine) => !hasCorrectVerdicts(searchBlocks, machine))).toBe(-1);
  });

  test.each(Object.entries(FAULTS))('a deliberate fault is detected: %s', async (_, edits) => {
    const broken = await importEditedChecker(edits);
    const hasWrongVerdict = ({ file, verdict }: Case) => broken.check(file).verdict !== verdict;
    expect(
      HANDWRITTEN_CASES.some(hasWrongVerdict) ||
        machines.some((machine) => !hasCorrectVerdicts(broken.searchBlocks, machine)) ||
        cases.some(hasWrongVerdict),
    ).toBe(true);
  });
});

// vault takes minutes, and is in the benchmark.
test.each(KNOWN_OPTIMA.filter(({ name }) => name !== 'vault'))(
  'the certificate of $name is confirmed',
  ({ name }) => {
    const certificate = createCertificate(loadMaze(name));
    const { length } = certificate.card;
    expect(check(certificate)).toEqual({ verdict: 'valid', lowerBound: length, length, problem: null });
  },
);
