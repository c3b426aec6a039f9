import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createTempDirectory, PROGRAM, runZoe } from '../support/cli.js';

const { directory, prepareFile } = createTempDirectory();
const runCommand = (line: string, options = {}) => runZoe(line.split(' '), { cwd: directory, ...options });
const snapshotDirectory = () =>
  readdirSync(directory, { withFileTypes: true }).map((entry) => [
    entry.name,
    entry.isFile() && readFileSync(prepareFile(entry.name), 'latin1'),
  ]);

for (const name of ['m', 'm.svg']) prepareFile(name, '>.\n#G\n');
prepareFile('a.card', 'M1 M1');
mkdirSync(prepareFile('sub'));
symlinkSync('m', prepareFile('soft'));
symlinkSync('.', prepareFile('here'));
symlinkSync('r', prepareFile('dangling'));
linkSync(prepareFile('m'), prepareFile('hard'));

test.each([
  'shorten m a.card -o m',
  'shorten m a.card -o a.card',
  'compile m -o m',
  'compile m -o sub/../m',
  'compile m -o here/m',
  'compile m -o soft',
  'compile soft -o m',
  'compile m -o hard',
  'show m.svg -o m.svg',
  'solve m --checkpoint hard',
  'bench m --nesting 0 --csv m',
  'bench m --nesting 0 --csv r --html here/r',
  'bench m --nesting 0 --csv r --html dangling',
])('zoe %s is refused, and nothing is written', (line) => {
  const before = snapshotDirectory();
  expect(runCommand(line)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/would overwrite the (input|other output)/),
  });
  expect(snapshotDirectory()).toEqual(before);
});

test('a file that is standard input is an input too', () => {
  expect(runCommand('compile - -o m', { stdio: [openSync(prepareFile('m'), 'r')] }).stderr).toMatch(
    /would overwrite/,
  );
});

test.each([
  ['compile m -o s.pddl', /must end in \.zoeg or \.gr/],
  ['shorten m a.card -o card.png', /written as text/],
  ['compile m -o -', /needs the name of a file/],
  ['compile m -o sub', /is a directory/],
  ['solve m --no-checkpoint', /--checkpoint takes a value/],
  ['shorten m a.card --no-output', /--output takes a value/],
  ['verify m a.card --no-output', /--output takes a value/],
])('zoe %s is bad usage', (line, message) => {
  const before = snapshotDirectory();
  expect(runCommand(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(snapshotDirectory()).toEqual(before);
});

test('--format writes a graph under any name', () => {
  expect(runCommand('compile m --nesting 0 --format gr -o graph.txt').code).toBe(0);
  expect(readFileSync(prepareFile('graph.txt'), 'utf8')).toMatch(/^p sp /m);
});

test('an overwritten file keeps its mode, and a link stays a link', () => {
  chmodSync(prepareFile('private.card', 'old'), 0o640);
  symlinkSync('private.card', prepareFile('link.card'));
  expect(runCommand('shorten m a.card -o link.card').code).toBe(0);
  expect(readFileSync(prepareFile('private.card'), 'utf8')).toBe('M2\n');
  expect(statSync(prepareFile('private.card')).mode & 0o777).toBe(0o640);
  expect(lstatSync(prepareFile('link.card')).isSymbolicLink()).toBe(true);
});

test.skipIf(!existsSync('/dev/full'))('a card that cannot be saved is still printed', () => {
  expect(runCommand('shorten m a.card -o /dev/full')).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/^M2\n/),
  });
});

test.each(['SIGINT', 'SIGTERM'])(
  '%s during a write leaves the old file or the whole new one, and no other',
  async (signal) => {
    mkdirSync(prepareFile(signal));
    const output = prepareFile(`${signal}/big.gr`, 'old');
    const child = spawn(process.execPath, [PROGRAM, 'compile', 'storage-room', '-o', output], {
      stdio: 'ignore',
    });
    const exited = once(child, 'exit');
    while (child.exitCode === null && readdirSync(prepareFile(signal)).length === 1) await setTimeout(2);
    expect(child.kill(signal)).toBe(true);
    expect(await exited).not.toContain(0);
    expect(readdirSync(prepareFile(signal))).toEqual(['big.gr']);
    expect([1, 1_705_949]).toContain(readFileSync(output, 'latin1').split('\n').length);
  },
);
