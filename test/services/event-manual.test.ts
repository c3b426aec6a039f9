// The commands in docs/event.md, as written. The pack needs fonts.
import { appendFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../support/cli.js';

const { directory, prepareFile } = createTempDirectory();

/** Runs a line of the page, which uses no more of a shell than this. */
function runCommandLine(line: string) {
  const [command, ...args] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
  if (command === 'echo') appendFileSync(prepareFile(args.at(-1)), `${args.slice(0, -2).join(' ')}\n`);
  // A watch never ends, and has its own test.
  else if (!args.includes('--watch')) {
    const { code, stdout, stderr } = runZoe(args, { cwd: directory });
    expect([command, code, stderr], line).toEqual(['zoe', 0, '']);
    return stdout;
  }
}

test("the organiser's page leads from an empty directory to a board, and prints what it says", () => {
  for (const [, language, block] of readFileSync('docs/event.md', 'utf8').matchAll(/```(\w+)\n(.*?)```/gs)) {
    const lines = block.trimEnd().split('\n');
    if (language === 'sh') for (const line of lines) runCommandLine(line);
    else if (language === 'console') {
      const commands = lines.filter((line) => line.startsWith('$ '));
      expect(commands.map((line) => `${line}\n${runCommandLine(line.slice(2))}`).join('')).toBe(block);
    }
  }
  expect(readFileSync(prepareFile('board.html'), 'utf8')).toMatch(/Foxes.*Owls.*Otters/s);
});
