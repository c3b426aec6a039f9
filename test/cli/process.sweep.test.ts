// Arguments and streams, as a shell passes them.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, PROGRAM, runZoe } from '../support/cli.js';

const { directory, prepareFile } = createTempDirectory();
const testOnLinux = test.skipIf(process.platform !== 'linux');
const runShell = (script: string) =>
  spawnSync('sh', ['-c', `zoe() { "$NODE" "$ZOE" "$@"; }; ${script}`], {
    cwd: directory,
    encoding: 'utf8',
    env: { ...process.env, NODE: process.execPath, ZOE: PROGRAM },
  });

testOnLinux('an input or output whose name is not UTF-8 is refused, with advice to rename it', () => {
  for (const command of ['solve $a.maze', 'compile lefty-lucy -o $a.zoeg']) {
    expect(runShell(String.raw`a=$(printf 'M\374ller'); echo '>G' > $a.maze; zoe ${command}`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/ller\.\w+: the name is not UTF-8: rename it/),
    });
  }
});

test
  .skipIf(!existsSync('/dev/full'))
  .each(['solve blues-moves', 'solve blues-moves --slots 1 --json', '--help'])(
  'zoe %s on a full disk exits 2 with the cause',
  (line) => {
    expect(runShell(`zoe ${line} >/dev/full`)).toMatchObject({
      status: 2,
      stderr: 'zoe: standard output: no space left on device\n',
    });
  },
);

test('a closed stdout pipe changes no exit code, and output files are still written', async () => {
  const getExitCode = async (...args: string[]) => {
    const child = spawn(process.execPath, [PROGRAM, ...args], { stdio: ['ignore', 'pipe', 'ignore'] });
    child.stdout.destroy();
    return (await once(child, 'exit'))[0];
  };
  expect(await getExitCode('solve', 'lefty-lucy', '--slots', '1')).toBe(1);
  expect(
    await getExitCode(
      'bench',
      'lefty-lucy',
      'blues-moves',
      '--nesting',
      '0',
      '--heuristic',
      'blind',
      '--csv',
      prepareFile('rows.csv'),
    ),
  ).toBe(0);
  expect(existsSync(prepareFile('rows.csv'))).toBe(true);
});

testOnLinux('a non-blocking standard input is waited for', () => {
  // Opening process.stdin makes the pipe non-blocking, and the maze is sent only after that.
  prepareFile('early.cjs', `process.stdin; require('node:fs').writeFileSync('ready', '');`);
  const { stdout } = runShell(
    `(until [ -e ready ]; do sleep 0.1; done; sleep 1; echo '>G') | "$NODE" -r ./early.cjs "$ZOE" solve -`,
  );
  expect(stdout).toMatch(/Optimal: 1/);
});

test('what follows -- is files, even with a leading minus', () => {
  prepareFile('good.card', 'R2 M1 P2 P3');
  prepareFile('--json', 'R2');
  const { code, json } = runZoe(['verify', '--json', 'solve-me-in-four', 'good.card', '--', '--json', '-'], {
    cwd: directory,
    input: 'R1',
  });
  expect([code, json.map((row) => row.file)]).toEqual([1, ['good.card', '--json', '-']]);
  expect(runZoe(['solve', '--', 'lefty-lucy']).code).toBe(0);
  expect(runZoe(['solve', 'lefty-lucy', '--', '-x']).stderr).toMatch(/Unknown argument: -x\n/);
});
