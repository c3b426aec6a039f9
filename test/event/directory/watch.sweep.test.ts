import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { SETTINGS, writeSmallEvent } from './small-event.js';
import { pollValue, startWatch } from './watcher.js';

const { prepareFile } = createTempDirectory();

test('a watched board follows the cards, the settings and the rulings, and survives a bad edit', async () => {
  writeSmallEvent(prepareFile('watched'));
  const { output, kill, readBoard, readRanks } = startWatch(prepareFile('watched'));
  await pollValue(readBoard).toContain('data-watch="on"');
  prepareFile('watched/cards/f.csv', 'Team,Maze,Card\nFoxes,Hall,M1 M1');
  await pollValue(readRanks).toBe('1 Foxes');
  prepareFile('watched/cards/f.csv', 'Team,Maze,Card\nFoxes,Hall,M1 M1\nOtters,Hall,M1');
  await pollValue(() => output.stderr).toContain('no team "Otters"');
  prepareFile('watched/event.yaml', 'teams: [');
  await pollValue(() => output.stderr).toContain('not YAML');
  prepareFile('watched/event.yaml', SETTINGS.replace('Foxes', 'Foxes, Otters'));
  await pollValue(readRanks).toBe('1 Otters,2 Foxes');
  runZoe(['event', 'rule', prepareFile('watched'), 'f.csv, row 3', '--void']);
  await pollValue(readRanks).toBe('1 Foxes');
  rmSync(prepareFile('watched/cards/f.csv'));
  await pollValue(readRanks).toBe('');

  expect(await kill('SIGINT')).toMatchObject({ code: 0 });
  expect(readBoard()).toContain('data-watch="stopped"');
  expect(JSON.parse(output.stdout)).toHaveLength(5);
  expect(output.stderr.match(/no team "Otters"/g)).toHaveLength(1);
});

test("a page of the user's own is never lost, and the board goes on after its file is taken", async () => {
  writeSmallEvent(prepareFile('own'), { 'board.html': '<h1>Mine</h1>' });
  expect(await startWatch(prepareFile('own')).exited).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/did not write/),
  });
  renameSync(prepareFile('own/board.html'), prepareFile('own/mine.html'));
  const { readBoard, readRanks } = startWatch(prepareFile('own'));
  await pollValue(readBoard).toContain('data-watch="on"');

  // A move gives the card the board's inode, as a deletion may.
  renameSync(prepareFile('own/board.html'), prepareFile('own/moved'));
  prepareFile('own/moved', 'M1');
  renameSync(prepareFile('own/moved'), prepareFile('own/cards/Owls Hall.card'));
  await pollValue(readRanks).toBe('1 Owls');

  renameSync(prepareFile('own/mine.html'), prepareFile('own/board.html'));
  prepareFile('own/cards/Foxes Hall.card', 'M1');
  await pollValue(readRanks).toBe('1 Owls,2 Foxes');
  const backupName = readdirSync(prepareFile('own')).find((name) => name.startsWith('board-'));
  expect(readFileSync(prepareFile(`own/${backupName}`), 'utf8')).toBe('<h1>Mine</h1>');
});
