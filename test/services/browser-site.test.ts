import { mkdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../support/cli.js';
import { launchChromiumDriver, launchFirefox, launchWebKit, openBrowser } from '../support/other-browsers.js';
import { PHONE } from '../support/phone.js';
import { setUpSimulator } from '../support/simulator.js';
import { SECRET_CARD, writeSite } from '../support/site.js';

const openApp = setUpSimulator();
const { prepareFile } = createTempDirectory();

function buildSiteUrl(name: string, settings: object) {
  writeSite(prepareFile(name), prepareFile(`${name} site`), settings);
  return pathToFileURL(prepareFile(`${name} site/index.html`)).href;
}

const openSite = (name: string, settings: object, options = {}) =>
  openApp(buildSiteUrl(name, settings), options);

/** Submits `card` under an uninformative file name, and returns the standings' first row. */
function submitCard(name: string, card: string) {
  mkdirSync(prepareFile(`${name}/cards`), { recursive: true });
  prepareFile(`${name}/cards/download (3).txt`, card);
  return runZoe(['event', 'standings', prepareFile(name), '--json']).json[0];
}

/** All of the page's text, including ARIA attributes and collapsed elements. */
const readPageText = (page: Page) =>
  page.evaluate(() => {
    const attributes = [...document.querySelectorAll('body *')].flatMap((element) =>
      [...element.attributes].filter(({ name }) => /^(aria-|title|placeholder|alt|data-)/.test(name)),
    );
    const texts = [...document.querySelectorAll('body *:not(noscript)')].flatMap((element) =>
      [...element.childNodes].filter((node) => node instanceof Text),
    );
    const values = [...document.querySelectorAll('textarea')].map(({ value }) => value);
    return [...[...attributes, ...texts].map((node) => node.nodeValue), ...values].join('\n');
  });

test('a team plays the event’s mazes in order to the finish message, with no help', async () => {
  const { page, clickButtons, getButton, cardText, pollStatus } = await openSite('plain', { rules: false });
  const title = 'Spring <b>hunt</b> $& </script>';
  expect([await page.title(), await page.locator('h1').innerText()]).toEqual([title, title]);
  await clickButtons('R2', 'M1', 'R2', 'M1', 'R2', 'M1');
  await pollStatus('Run').toBe('Goal in 6 slots! That took 6 steps.');
  expect(await page.locator('body').textContent()).not.toMatch(/Hint|Solve|Rules|Rotate|Edit|room/);
  await clickButtons('Next maze');
  await page.getByRole('heading', { name: 'The final' }).waitFor();
  await clickButtons(...SECRET_CARD.split(' '));
  await pollStatus('Finish').toBe('Go to room <i>7</i>.</script>');
  await clickButtons('M1');
  await pollStatus('Run').toContain('The card is full.');
  await page.reload();
  await getButton('1 Turning, solved').waitFor();
  expect([await cardText.inputValue(), page.workers()]).toEqual([SECRET_CARD, []]);
  await pollStatus('Finish').toContain('Go to room');
  await clickButtons('1 Turning, solved');
  await getButton('Next maze').waitFor();
});

test('hints, where allowed, keep to what a maze has taught and to its slots', async () => {
  const { page, clickButtons, getButton, cardText, pollStatus } = await openSite('hinted', {
    hints: true,
    goal: 'touch',
  });
  await page.getByText('The card wins when the robot enters green').first().waitFor();
  const followHints = async (slots: number) => {
    for (let slot = 0; slot < slots; slot++)
      await clickButtons('Hint', 'Tell me more', 'Tell me more', 'Punch it');
    await pollStatus('Run').toContain(`Goal in ${slots} slots!`);
  };
  await followHints(5);
  expect(await cardText.inputValue()).not.toContain('P');
  await clickButtons('Next maze');
  await followHints(4);
  expect(await getButton('Solve').count()).toBe(0);
});

test.each([
  ['Chromium', launchChromiumDriver],
  ['Firefox', launchFirefox],
  ['WebKit', launchWebKit],
])('in %s a card goes from the site to the standings', { timeout: 300_000 }, async (name, launch) => {
  const { browser, pollValue, pollText, getValue, clickControls } = await openBrowser(launch);
  await browser.goto(buildSiteUrl(name, {}));
  await clickControls('2 The final', ...SECRET_CARD.split(' '));
  await pollText().toContain('Your best card: 4 slots.');
  await browser.evaluate(() => document.querySelector<HTMLElement>('[aria-label=Team]').focus());
  await browser.type('O');
  await pollText().not.toContain('Choose your team to');
  await clickControls('Copy card');
  await pollText().toContain('Copied.');
  // The card's text field substitutes for the organiser's form.
  await clickControls('Clear the card', 'Card as text');
  await browser.pressShortcut('v');
  await pollValue(() => getValue('Card as text')).toBe(`team: Owls\nmaze: The final\n${SECRET_CARD}\n`);
  expect(submitCard(name, await getValue('Card as text'))).toMatchObject({
    team: 'Owls',
    solved: 1,
    total: 4,
  });
});

test('the best card and the team survive a reload, and the headline is the board’s score', async () => {
  const handin = 'Paste it at https://forms.example/a?b=1&c=2. <b>Hurry</b>';
  const { page, clickButtons, getButton, cardText, pollStatus, saveFile } = await openSite('best', {
    handin,
  });
  const team = 'Équipe "Zéro": <b>';
  await cardText.fill('R2 M1 R2 M1 R2 M1 R1 R1');
  await clickButtons('Go to the end');
  await pollStatus('Run').toBe(
    'Goal in 8 slots! The robot arrives in slot 6, but every slot on the card counts.',
  );
  expect(await getButton('Save card').isDisabled()).toBe(true);
  await page.getByRole('combobox', { name: 'Team' }).selectOption(team);
  for (const text of ['R2 M1 R2 M1 R2 M1 R1', 'R2 M1 R2 M1 R2 M1 R1 R1 R1', 'R2 M1'])
    await cardText.fill(text);
  await page.reload();
  await page.getByText('Your best card: 7 slots.').waitFor();
  await page.getByText('<b>Hurry</b>').waitFor();
  expect(await page.getByRole('link').getAttribute('href')).toBe('https://forms.example/a?b=1&c=2');
  expect(submitCard('best', (await saveFile('Save card')).text)).toMatchObject({ team, solved: 1, total: 7 });
  await page.evaluate(axe.source);
  expect((await page.evaluate<axe.AxeResults>('axe.run({ preload: false })')).violations).toEqual([]);
});

test.each([
  ['zoe.work.v1.spring', 'site-work-v1.txt'],
  ['zoe.team.v1.spring', 'site-team-v1.txt'],
])('%s opens with its ticks, which go when their mazes are changed', async (key, name) => {
  const { page, getButton, clickButtons } = await openSite(name, {});
  const json = readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
  await page.evaluate(([key, json]) => localStorage.setItem(key, json), [key, json]);
  await page.reload();
  // The first has a tick and no winning card, as the last release could leave it.
  await getButton('1 Turning, solved').waitFor();
  await clickButtons('2 The final, solved');
  await page.getByText('Your best card: 4 slots.').waitFor();

  buildSiteUrl(name, {
    mazes: ['Turning', 'The final'].map((maze) => ({ name: maze, file: 'storage-room' })),
  });
  await page.reload();
  await getButton('1 Turning').waitFor();
  await getButton('2 The final').waitFor();
  expect(await page.locator('main').innerText()).not.toMatch(/Your best card|Go to room/);
});

const DISCLOSURE_PATTERNS = {
  rules: /repeat|replay|rotat|\bmoves?\b(?! and)|\bmode\b|slide|a wall|reaches back|wins when|plays [MRP]/i,
  legend: /\b[MRP][0-3]\b|NOP|operation|binary|\bvalue\b|replayed|reaches back|stack of/i,
};

test.each([
  ['rules', { rules: false }, {}],
  ['legend', { legend: false }, {}],
  ['both', { rules: false, legend: false }, PHONE],
])('with no %s, the site gives outcomes and no explanation', async (name, settings, options) => {
  const mazes = [{ name: 'First', file: 'blues-moves' }];
  const { page, clickButtons, cardText, pollStatus } = await openSite(
    name,
    { ...settings, mazes, hints: true },
    options,
  );
  const expectNoDisclosure = async () => {
    for (const flag of Object.keys(settings))
      expect((await readPageText(page)).match(DISCLOSURE_PATTERNS[flag])).toBe(null);
    expect(await page.locator('.stack, .replayed, .covered').count()).toBe(0);
  };
  await expectNoDisclosure();
  for (const [card, outcome] of [
    ['0101 1001 1110', 'Crash in slot 3'],
    ['0101 1110', 'Slot 2 is invalid.'],
    ['0101 x', 'not a card'],
    ['0101', 'The robot is at'],
  ]) {
    await cardText.fill(card);
    if (outcome.startsWith('Crash')) {
      await clickButtons('Step forward', 'Step forward');
      await pollStatus('Run').toContain('Slot 2');
      await expectNoDisclosure();
    }
    if (/Crash|robot/.test(outcome)) await clickButtons('Go to the end');
    await pollStatus('Run').toContain(outcome);
    await expectNoDisclosure();
  }
  await clickButtons('Clear the card');
  for (let slot = 0; slot < 4; slot++) {
    for (const step of ['Hint', 'Tell me more', 'Tell me more', 'Punch it']) {
      await clickButtons(step);
      await expectNoDisclosure();
    }
  }
  await page.getByRole('combobox', { name: 'Team' }).selectOption('Owls');
  await page.getByText('Your best card').waitFor();
  await expectNoDisclosure();
});
