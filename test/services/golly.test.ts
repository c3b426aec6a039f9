import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { antAt, parseAntRle } from 'zoe';
import { createTempDirectory, runZoe } from '../support/cli.js';

const RULES_DIRECTORY = process.env.GOLLY_RULES ?? '/usr/share/golly/Rules/';
const { prepareFile, directory } = createTempDirectory();

/** Runs to a generation, counted from the one that the pattern states. */
function runGolly(pattern, moves, ...flags) {
  const args = ['-a', 'RuleLoader', '-s', RULES_DIRECTORY, '-m', `${moves}`, ...flags, pattern];
  return execFileSync('bgolly', args, { encoding: 'utf8', stdio: 'pipe' });
}

function exportAnt(name, moves, ...flags) {
  expect(runZoe(['ant', 'draw', '-o', prepareFile(name), '--moves', `${moves}`, ...flags]).code).toBe(0);
  return prepareFile(name);
}

const readRleBody = (path) => readFileSync(path, 'utf8').replace(/^#.*|\s/gm, '');

test.each([
  [0, 1, ''],
  [0, 11_000, ''],
  [1003, 20_000, '0,0 3,1 -4,-9 200,-150'],
  [12_345, 60_000, '-1056,-1032'],
])('from move %i, Golly makes %i more as Zoe does, with "%s" painted', (from, extraMoves, paint) => {
  runGolly(exportAnt('from.rle', from, '--paint', paint), from + extraMoves, '-o', prepareFile('golly.rle'));
  expect(readRleBody(prepareFile('golly.rle'))).toBe(
    readRleBody(exportAnt('to.rle', from + extraMoves, '--paint', paint)),
  );
});

test.each([...'BCDEFGHI'])(
  "Zoe reads the ant of state %s as Golly does, and reads Golly's output",
  (state) => {
    const start = prepareFile('start.rle', `x = 3, y = 3, rule = Langtons-Ant\n2A$.${state}$2.A!\n`);
    runGolly(start, 777, '-o', prepareFile('golly.rle'));
    const actual = exportAnt('ours.rle', 777, '--rle', start);
    expect(readRleBody(actual)).toBe(readRleBody(prepareFile('golly.rle')));
    expect(parseAntRle(readFileSync(prepareFile('golly.rle'), 'utf8'))).toEqual(
      parseAntRle(readFileSync(actual, 'utf8')),
    );
  },
);

// These squares lie across the highway, 10^8 periods out.
test.each([-1058, -1056, -1054, -1052, -1050])(
  'with a far square in column %i of the highway, the count after 10^18 moves is that of Golly',
  (column) => {
    const paint = [[column - 2e8, -1032 - 2e8]];
    const output = runGolly(exportAnt('far.rle', 0, '--paint', `${paint}`), 10n ** 18n);
    const population = BigInt(output.trim().split(' ').at(-1).replaceAll(',', ''));
    // Golly counts the ant's own square, painted or not. The next move paints it if it is white.
    const [current, next] = [0n, 1n].map((extraMoves) => antAt(10n ** 18n + extraMoves, { paint }).painted);
    expect(next > current ? next : current).toBe(population);
  },
);

/** A rule table for Golly. State c is colour c, and the ant on it facing h is the colours + 4c + h. */
function buildRuleTable(rule) {
  const encodeAntState = (colour, heading) => rule.length + 4 * colour + heading;
  const states = [...Array(5 * rule.length).keys()];
  const lines = [...rule].flatMap((letter, colour) =>
    [0, 1, 2, 3].flatMap((heading) => {
      const turned = (heading + { N: 0, R: 1, U: 2, L: 3 }[letter]) % 4;
      const neighbours = [...'abcd'].with((turned + 2) % 4, encodeAntState(colour, heading));
      const arrivals = [...rule].map(
        (_, targetColour) => `${targetColour},${neighbours},${encodeAntState(targetColour, turned)}`,
      );
      return [`${encodeAntState(colour, heading)},a,b,c,d,${(colour + 1) % rule.length}`, ...arrivals];
    }),
  );
  const header = `@RULE Ant${rule}\n@TABLE\nn_states:${states.length}\nneighborhood:vonNeumann\nsymmetries:none`;
  return [header, ...[...'abcd'].map((name) => `var ${name}={${states}}`), ...lines, ''].join('\n');
}

test.each(['RN', 'NLR', 'RU', 'URL', 'LNUR', 'RRNU', 'UN'])(
  'Golly paints along the path of %s that Zoe writes',
  (rule) => {
    const moves = 3000;
    const toRleSymbol = (state) => (state === 0 ? '.' : String.fromCharCode(64 + state));
    prepareFile(`Ant${rule}.rule`, buildRuleTable(rule));
    const start = prepareFile('one.rle', `x = 1, y = 1, rule = Ant${rule}\n${toRleSymbol(rule.length)}!\n`);
    execFileSync(
      'bgolly',
      ['-a', 'RuleLoader', '-s', `${directory}/`, '-m', `${moves}`, '-o', prepareFile('golly.rle'), start],
      { stdio: 'pipe' },
    );
    const body = readRleBody(prepareFile('golly.rle'))
      .split(`Ant${rule}`)[1]
      .replace(/(\d+)(.)/g, (_, count, state) => state.repeat(count));
    const expected = body
      .slice(0, -1)
      .split('$')
      .flatMap((row, y) => [...row].flatMap((state, x) => (state === '.' ? [] : [[x, y, state]])));

    const path = readFileSync(exportAnt('path.csv', moves, '--rule', rule), 'utf8')
      .trim()
      .split('\r\n')
      .slice(1);
    const states = new Map();
    for (const [move, x, y, heading] of path.map((row) => row.split(','))) {
      const colour = states.get(`${x},${y}`) ?? 0;
      const facing = ['north', 'east', 'south', 'west'].indexOf(heading);
      states.set(`${x},${y}`, move < moves ? (colour + 1) % rule.length : rule.length + 4 * colour + facing);
    }
    const actual = [...states]
      .filter(([, state]) => state > 0)
      .map(([square, state]) => [...square.split(',').map(Number), toRleSymbol(state)]);
    const [west, north] = [Math.min(...actual.map(([x]) => x)), Math.max(...actual.map(([, y]) => y))];
    expect(actual.map(([x, y, state]) => `${[x - west, north - y, state]}`).sort()).toEqual(
      expected.map(String).sort(),
    );
  },
);
