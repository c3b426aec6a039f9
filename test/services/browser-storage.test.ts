import { readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createPageObject, setUpSimulator } from '../support/simulator.js';

const openApp = setUpSimulator();

const readFixture = (name: string) =>
  readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8').trim();
const LINK = readFixture('simulator-link-v1.txt');
const encodeLink = (doc: unknown) => `#v1.${deflateSync(JSON.stringify(doc)).toString('base64url')}`;
const dumpStorage = () => JSON.stringify(localStorage);

test('a shared link is in the documented format, and reopens in another browser', async () => {
  const sender = await openApp();
  await sender.selectMaze('Lefty Lucy');
  await sender.cardText.fill('m3 r2 m1 p2');
  await sender.clickButtons('Share');
  const link = await sender.getTextbox('Link').inputValue();
  const doc = JSON.parse(inflateSync(Buffer.from(link.split('#v1.')[1], 'base64url')).toString());
  expect(doc).toEqual({
    name: 'Lefty Lucy',
    maze: expect.stringContaining('#G###v#'),
    card: 'M3 R2 M1 P2',
  });

  const { page, clickButtons, pollStatus } = await openApp(link);
  await page.getByRole('heading', { name: 'Lefty Lucy' }).waitFor();
  await clickButtons('Go to the end');
  await pollStatus('Run').toContain('Goal in 4 slots!');
});

test('a version 1 link opens, and later work on it survives a reload', async () => {
  const { page, clickButtons, cardText, pollStatus } = await openApp(LINK);
  await page.getByRole('heading', { name: 'Küche <b>&</b>' }).waitFor();
  await clickButtons('Go to the end');
  await pollStatus('Run').toContain('Goal in 2 slots!');
  await cardText.fill('R3');
  await page.reload();
  await page.getByRole('heading', { name: 'Küche <b>&</b>' }).waitFor();
  expect(await cardText.inputValue()).toBe('R3');
});

test('version 1 saved work opens', async () => {
  const { page, cardText, getButton, selectMaze } = await openApp();
  await page.evaluate(
    (json) => localStorage.setItem('zoe.work.v1', json),
    readFixture('simulator-work-v1.txt'),
  );
  await page.reload();
  await page.getByRole('heading', { name: 'Corridor' }).waitFor();
  await getButton('2 Lefty Lucy, solved').waitFor();
  await selectMaze('Lefty Lucy');
  expect(await cardText.inputValue()).toBe('M3 R2 M1 P2');
});

test('a link in a second window replaces no card, and neither window loses the other’s work', async () => {
  const first = await openApp();
  await first.cardText.fill('M1');
  await first.clickButtons('Share');
  const link = await first.getTextbox('Link').inputValue();
  await first.clickButtons('Close');
  await first.cardText.fill('M2');

  const second = createPageObject(await first.page.context().newPage());
  await second.page.goto(link);
  await second.page.getByRole('heading', { name: 'Move, Move, Move (2)' }).waitFor();
  await first.page.getByRole('option', { name: 'Move, Move, Move (2)' }).waitFor({ state: 'attached' });
  expect(await first.cardText.inputValue()).toBe('M2');
  await first.cardText.fill('M3');
  await second.page.reload();
  await second.selectMaze('Move, Move, Move (2)');
  expect(await second.cardText.inputValue()).toBe('M1');
  await second.selectMaze('Move, Move, Move');
  expect(await second.cardText.inputValue()).toBe('M3');
});

test('a damaged link gets a message, and saved work is left as it was', async () => {
  const { page, cardText, clickButtons } = await openApp();
  await cardText.fill('M1 M3');
  const before = await page.evaluate(dumpStorage);
  const doc = { name: 'A maze', maze: '^G', card: 'M1' };
  for (const [link, message] of [
    [LINK.slice(0, -3), 'damaged or cut short'],
    [LINK.slice(0, 40) + (LINK[40] === 'A' ? 'B' : 'A') + LINK.slice(41), 'damaged or cut short'],
    ['#v1.', 'damaged or cut short'],
    ['#%%%', 'damaged or cut short'],
    [encodeLink(null), 'damaged or cut short'],
    [encodeLink({ ...doc, name: ' '.repeat(5 << 20) }), 'damaged or cut short'],
    [encodeLink({ ...doc, maze: '^.' }), 'the maze has no goal'],
    [encodeLink({ ...doc, card: 'M9' }), '"M9" has a value outside 0 to 3'],
    [LINK.replace('v1', 'v2'), 'needs a newer Zoe'],
  ]) {
    await page.goto(new URL(link, page.url()).href);
    expect(await page.getByRole('alert').innerText()).toContain(message);
    expect(await page.evaluate(dumpStorage)).toBe(before);
    await clickButtons('Dismiss');
  }
  expect(await cardText.inputValue()).toBe('M1 M3');
});

test('saved work that cannot be read is backed up', async () => {
  const { page, cardText, saveFile } = await openApp();
  await page.evaluate(() => localStorage.setItem('zoe.work.v1', '{"mazes":'));
  await page.reload();
  expect(await page.getByRole('alert').innerText()).toContain('could not be read');
  await cardText.fill('M1');
  expect(await page.evaluate(() => localStorage.getItem('zoe.work.v1.damaged'))).toBe('{"mazes":');
  expect((await saveFile('Save a copy')).text).toBe('{"mazes":');
});

test('storage that is full is reported until a save works, and play goes on', async () => {
  const { page, clickButtons, cardText } = await openApp();
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (!value.includes('M3')) throw new DOMException('full', 'QuotaExceededError');
      setItem.call(this, key, value);
    };
  });
  await clickButtons('M1', 'M2');
  expect(await page.getByRole('alert').innerText()).toContain('not saving your work');
  expect(await cardText.inputValue()).toBe('M1 M2');
  await clickButtons('M3');
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test('a card or a maze that cannot be read does not affect the rest, and the card can be corrected', async () => {
  const { page, cardText, selectMaze, getButton } = await openApp();
  const work = JSON.parse(readFixture('simulator-work-v1.txt'));
  Object.assign(work.cards, { 'own-1x2y3z': 'M1 M9', 'blues-moves': 'R2 M1' });
  work.mazes.push({ id: 'own-2', name: 'Torn', maze: '^?' });
  await page.evaluate((json) => localStorage.setItem('zoe.work.v1', json), JSON.stringify(work));
  await page.reload();
  expect(await page.getByRole('alert').innerText()).toContain(
    'The maze “Torn” and the card for “Corridor” could not be read',
  );
  await page.getByText('"M9" has a value outside 0 to 3').waitFor();
  expect(await cardText.inputValue()).toBe('M1 M9');
  await cardText.fill('M1 M2');
  await page.reload();
  await getButton('Slot 2: M2').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
  await getButton('2 Lefty Lucy, solved').waitFor();
  await selectMaze('Blue’s Moves');
  expect(await cardText.inputValue()).toBe('R2 M1');
});

test('a card’s comments, and text that is not yet a card, survive a reload', async () => {
  const { page, cardText } = await openApp();
  for (const text of ['m1 m3 # the long way\n', 'M1 M7']) {
    await cardText.fill(text);
    await page.reload();
    expect(await cardText.inputValue()).toBe(text);
  }
});

test('a card keeps its history through a visit to another maze', async () => {
  const { clickButtons, selectMaze, cardText, getButton } = await openApp();
  await clickButtons('M1', 'M2', 'Clear the card');
  await selectMaze('Lefty Lucy');
  expect(await getButton('Undo').isDisabled()).toBe(true);
  await selectMaze('Move, Move, Move');
  await clickButtons('Undo');
  expect(await cardText.inputValue()).toBe('M1 M2');
});

test('each tab has a URL, which a reload and Back restore', async () => {
  const { page, selectTab } = await openApp('#ant');
  const expectSelectedTab = () => expect.poll(() => page.getByRole('tab', { selected: true }).innerText());
  await expectSelectedTab().toBe('Ant');
  await selectTab('Edit');
  await page.reload();
  await expectSelectedTab().toBe('Edit');
  await page.goBack();
  await expectSelectedTab().toBe('Ant');
});
