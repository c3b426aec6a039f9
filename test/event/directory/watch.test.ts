import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../../support/cli.js';
import { writeSmallEvent } from './small-event.js';
import { pollValue, startWatch } from './watcher.js';

const { prepareFile } = createTempDirectory();

test('the order in which cards came survives a kill, a restart and a new name', async () => {
  writeSmallEvent(prepareFile('restarted'));
  const first = startWatch(prepareFile('restarted'));
  await pollValue(first.readBoard).toContain('data-watch="on"');
  prepareFile('restarted/cards/Foxes Hall.card', 'M1');
  await pollValue(first.readRanks).toBe('1 Foxes');
  prepareFile('restarted/cards/Owls Hall.card', 'M1');
  await pollValue(first.readRanks).toBe('1 Foxes,2 Owls');
  await first.kill('SIGKILL');

  renameSync(prepareFile('restarted/cards/Foxes Hall.card'), prepareFile('restarted/cards/Hall Foxes.card'));
  prepareFile('restarted/cards/Owls Hall.card', 'M1\n');
  prepareFile('restarted/cards/Night Owls Hall.card', 'M1');
  prepareFile('restarted/cards/007 Hall.card', 'M1');
  const second = startWatch(prepareFile('restarted'));
  await pollValue(second.readRanks).toBe('1 Foxes,2 Owls,3 Night Owls,3 007');
  expect(second.output.stderr).not.toContain('doubt');
});
