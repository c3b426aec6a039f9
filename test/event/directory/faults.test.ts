// What a full disk and a locked file do to an event's directory.
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CardsDirectory } from '../../../src/node/event/cards-directory.js';
import { loadEvent, saveEvent } from '../../../src/node/event/event-directory.js';
import { createTempDirectory } from '../../support/cli.js';
import { writeSmallEvent } from './small-event.js';

/** The results of the next calls: an errno, or 0 to call the real function. */
const errnoQueues = vi.hoisted(() => ({ fsyncSync: [], openSync: [] }));
vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal<typeof import('node:fs')>();
  const mocks = Object.entries(errnoQueues).map(([name, queue]) => [
    name,
    (...args) => {
      const errno = queue.shift();
      if (errno) throw Object.assign(new Error(name), { errno: -errno });
      return fs[name](...args);
    },
  ]);
  return { ...fs, ...Object.fromEntries(mocks) };
});
const { EBUSY, ENOSPC } = (await import('node:os')).constants.errno;
const { prepareFile } = createTempDirectory();

test('a full disk leaves nothing of a new event, and takes nothing that was there', () => {
  const event = loadEvent(writeSmallEvent(prepareFile('model')));
  mkdirSync(prepareFile('mine'));
  prepareFile('mine/notes.txt', 'keep');
  for (const directory of ['new', 'mine']) {
    errnoQueues.fsyncSync.push(0, 0, ENOSPC);
    expect(() => saveEvent(prepareFile(directory), event)).toThrow(/event\.yaml: no space/);
  }
  expect([existsSync(prepareFile('new')), readdirSync(prepareFile('mine'))]).toEqual([false, ['notes.txt']]);
});

test('a card that was locked for a moment is read again, and keeps the time at which it came', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const cards = new CardsDirectory(`${writeSmallEvent(prepareFile('locked'))}/cards`);
  const readFirstCard = async () => {
    cards.poll();
    while (cards.pendingCount > 0) await cards.readNext();
    return cards.files[0];
  };
  await readFirstCard();
  prepareFile('locked/cards/Owls Hall.card', 'M1');
  errnoQueues.openSync.push(EBUSY);
  const { attempts, seenAt } = await readFirstCard();
  expect(attempts).toMatchObject([{ card: null, problem: expect.stringMatching(/busy or locked/) }]);
  vi.advanceTimersByTime(2000);
  expect(await readFirstCard()).toMatchObject({ seenAt, attempts: [{ card: ['M1'] }] });
});
