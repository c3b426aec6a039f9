import { describe, expect, test } from 'vitest';
import { describeHint, hint, loadMaze, parseCard, parseMaze } from 'zoe';
import { runZoe } from '../../support/cli.js';
import { OPS, READINGS } from '../../support/reference.js';
import { checkHints } from './hint-checks.js';

describe('hint', () => {
  test.each(READINGS)(
    'under %s, keeps the longest prefix that exhaustive search can complete, and leads to the goal',
    (goal) => {
      expect(checkHints(goal, 12).truncated).toBeGreaterThan(0);
    },
  );

  test('under the reading that its file states, a card that leaves the goal is truncated there', () => {
    const result = hint(parseMaze('>.G\n##.\ngoal: finish\n'), parseCard('M1 M1'), { slots: 2 });
    expect(describeHint(result).join(' ')).toBe(
      'The robot is not on the goal when the card ends. Keep slot 1, and drop the rest. That much reaches the goal.',
    );
  });

  test('ignores the trailing blank rows of a scanned card', () => {
    const card = parseCard(`R2 M1 ${'NOP '.repeat(22)}`);
    expect(hint(loadMaze('solve-me-in-four'), card)).toMatchObject({ keep: 2, finishLength: 4 });
  });

  test.each([{}, { rules: false }, { legend: false }])(
    'with %j, each level discloses only its own part',
    (disclosure) => {
      const result = hint(loadMaze('blues-moves'), parseCard('M1 M1 M1'));
      const collectMessages = (level, ops) =>
        new Set(ops.map((next) => describeHint({ ...result, next }, level, disclosure).join()));
      expect([1, 2, 3].map((level) => collectMessages(level, OPS).size)).toEqual([1, 3, 9]);
    },
  );

  test('explains nothing that the teams are to discover', () => {
    const result = hint(loadMaze('blues-moves'), parseCard('M1 M1 M1'));
    const formatAllHints = (disclosure) =>
      OPS.flatMap((next) =>
        [1, 2, 3].flatMap((level) => describeHint({ ...result, next }, level, disclosure)),
      ).join('\n');
    expect(formatAllHints({ rules: false })).not.toMatch(/move|rotat|repeat|replay|blue|mode/i);
    expect(formatAllHints({ legend: false })).not.toMatch(/move|rotat|repeat|replay|blue|mode|[MRP]\d/i);
    expect(formatAllHints({ rules: false })).toContain('Put P1, P2 or P3 in slot 3.');
    expect(describeHint({ ...result, next: 'R1' }, 3, { legend: false })).toContain(
      'In slot 3, punch O2 and V1, and leave O1 and V2 whole.',
    );
  });
});

describe('zoe hint', () => {
  const runHint = (maze: string, input: string, ...flags: string[]) =>
    runZoe(['hint', maze, '-', ...flags], { input });

  test('names the next instruction unless the level is low', () => {
    const { code, json } = runHint('blues-moves', 'M1 M1 M1', '--json');
    expect([code, json.keep]).toEqual([0, 2]);
    expect(runHint('blues-moves', 'M1 M1 M1').stdout).toContain(`Put ${json.next} in slot 3`);
    expect(runHint('blues-moves', 'M1 M1 M1', '--no-legend').stdout).toContain('In slot 3, punch');
    expect(runHint('blues-moves', 'M1 M1 M1', '--level', '1').stdout).toBe(
      'The robot crashes in slot 3.\nKeep slots 1 to 2, and drop the rest.\n',
    );
  });
});
