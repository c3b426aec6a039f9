import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../support/cli.js';

const { directory, prepareFile } = createTempDirectory();

test('standard input is read once', () => {
  expect(runZoe(['shorten', '-', '-'], { input: '>G' }).stderr).toMatch(/only once/);
});

test('an output that is the input under another name is refused', () => {
  const maze = prepareFile('m', '>.G');
  const { code, stderr } = runZoe(['compile', 'm', '-o', maze], { cwd: directory });
  expect([code, stderr]).toEqual([2, expect.stringContaining('would overwrite the input')]);
  expect(readFileSync(maze, 'utf8')).toBe('>.G');
});

test.each(['SIGINT', 'SIGTERM'])('%s under --nesting reports the bound so far', (signal) => {
  // The heuristic says when the search is well under way.
  const heuristic = prepareFile(
    `${signal}.mjs`,
    `let calls = 0;
    export default { admissible: true, prepare: () => () => {
      if (++calls === 5000) process.kill(process.pid, '${signal}');
      return 0;
    } };`,
  );
  const { code, json } = runZoe(['solve', 'vault', '--nesting', '5', '--heuristic', heuristic, '--json']);
  expect([code, json]).toMatchObject([
    3,
    { status: 'unknown', stoppedBy: 'cancelled', nesting: 5, card: null },
  ]);
  expect(json.lowerBound).toBeGreaterThan(2);
  expect(json.stats.expanded).toBeGreaterThan(100);
  expect(json.stats.generated).toBeGreaterThan(json.stats.expanded);
});
