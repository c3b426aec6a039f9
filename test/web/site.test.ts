import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../support/cli.js';
import { SECRET_CARD, writeSite } from '../support/site.js';

const { prepareFile } = createTempDirectory();

/** Signatures of the exact search, of the search for a card with no repeats, and of the bundled mazes. */
const LEAK_PATTERNS = {
  kernel: /WebAssembly|AGFzbQ/,
  replay: /must reach the goal in its last slot/,
  bundled: /stand-in/,
};

function findLeaks(directory: string) {
  const text = readdirSync(directory)
    .map((name) => readFileSync(join(directory, name), 'latin1'))
    .join('\n');
  const found = Object.keys(LEAK_PATTERNS).filter((name) => LEAK_PATTERNS[name].test(text));
  return text.includes(SECRET_CARD) ? [...found, 'answer'] : found;
}

test('with hints off the files hold no solver and no answer, even over a page that had both', () => {
  const site = prepareFile('site');
  runZoe(['serve', '--export', site]);
  expect(findLeaks(site)).toEqual(['kernel', 'replay', 'bundled', 'answer']);
  writeSite(prepareFile('event'), site, { hints: true });
  expect(findLeaks(site)).toEqual(['kernel', 'replay']);
  writeSite(prepareFile('event'), site, { hints: false });
  expect(findLeaks(site)).toEqual([]);
  expect(readdirSync(site).filter((name) => name.endsWith('.js'))).toEqual(['site.js']);
});

test('a maze too large for the page is refused by name', () => {
  const mazes = [{ name: 'Long hall', file: prepareFile('hall.maze', `>${'.'.repeat(300)}G`) }];
  expect(() => writeSite(prepareFile('large'), prepareFile('large site'), { mazes })).toThrow(
    /Long hall.*up to 256 a side/,
  );
});
