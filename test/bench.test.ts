import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

test.each([
  ['ant', 'The suite "ant" needs gcc and bgolly, not found on PATH.\n'],
  ['graph', 'The suite "graph" needs g++, not found on PATH.\n'],
  ['movingai', 'usage: npm run bench -- movingai MAP SCENARIOS\n'],
])('with an empty PATH and no arguments, the suite %s names what is missing', (suite, message) => {
  const options = { cwd: ROOT, env: { PATH: '' }, encoding: 'utf8' } as const;
  const result = spawnSync(process.execPath, ['--import', 'tsx', 'bench/run.ts', suite], options);
  expect(result).toMatchObject({ status: 2, stderr: message });
});
