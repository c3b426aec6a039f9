import { expect, test } from 'vitest';
import { loadMaze, parseCard, trace, verify } from 'zoe';
import { setUpSimulator } from '../support/simulator.js';

const openApp = setUpSimulator();

test('a practice maze is solved by clicking, and leads to the next', async () => {
  const { page, clickButtons, getButton, pollStatus, cardText } = await openApp();
  await clickButtons('Slot 1, hole O1', 'Slot 1, hole V1', 'Slot 2: NOP', 'M3', 'M2', 'M1');
  expect(await cardText.inputValue()).toBe('M1 M3 M2 M1');
  await clickButtons('Go to the start');
  await pollStatus('Run').toContain('Ready to run');
  await clickButtons('Run');
  await pollStatus('Run').toMatch(/^Goal in 4 slots!.*It can be done in 3\./);
  await getButton('1 Move, Move, Move, solved').waitFor();
  await clickButtons('Next maze');
  await page.getByRole('heading', { name: 'Lefty Lucy' }).waitFor();
  expect(await cardText.inputValue()).toBe('');
});

test('a card is punched by keyboard alone, with undo', async () => {
  const { page, getButton, cardText, pollStatus } = await openApp();
  const readFocusedLabel = () => page.evaluate(() => document.activeElement?.ariaLabel);
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  expect(await readFocusedLabel()).toBe('Slot 1: NOP');
  for (const key of [...'m1r2m3m2', 'Home', 'ArrowRight', 'Delete', 'ArrowRight', 'ArrowUp', 'Space'])
    await page.keyboard.press(key, { delay: 20 });
  await pollStatus('Run').toMatch(/^Goal in 3 slots!.*No card is shorter\./);
  expect(await getButton('Slot 3, hole V1').getAttribute('aria-pressed')).toBe('true');
  await page.keyboard.press('Control+z');
  await expect.poll(() => cardText.inputValue()).toBe('M1 M3 M2');
  await page.keyboard.press('Control+y');
  await getButton('Go to the end').press('Enter');
  await getButton('Next maze').press('Enter');
  await page.getByRole('heading', { name: 'Lefty Lucy' }).waitFor();
  expect(await readFocusedLabel()).toMatch(/^Slot 1\b/);
});

test('keys and pastes reach the card wherever the focus is, except in a text field or another tab', async () => {
  const { page, selectTab, getButton, cardText } = await openApp('', { permissions: ['clipboard-write'] });
  await page.evaluate(() => navigator.clipboard.writeText('Team 7 entry\r\n1. 0101\r\n2. m3\r\n'));
  await page.keyboard.press('ControlOrMeta+v');
  await getButton('Slot 2: M3').waitFor();
  expect(await cardText.inputValue()).toContain('Team 7');
  await page.getByRole('combobox', { name: 'Maze' }).pressSequentially('m2');
  await getButton('Run').pressSequentially('r1');
  await cardText.press('End');
  await page.keyboard.type(' p1');
  await selectTab('Edit');
  await page.keyboard.type('m1');
  await selectTab('Play');
  expect(await cardText.inputValue()).toBe('M1 M3 M2 R1 p1');
});

test('a key on a full card changes nothing, and says so', async () => {
  const { page, clickButtons, cardText, pollStatus } = await openApp();
  await cardText.fill('R1 '.repeat(23));
  await clickButtons('R2', 'M1');
  await pollStatus('Run').toContain('The card is full.');
  await page.keyboard.press('i');
  expect(await cardText.inputValue()).toBe(`${'R1 '.repeat(23)}R2`);
  await clickButtons('Slot 24: R2', 'R3');
  expect(await cardText.inputValue()).toBe(`${'R1 '.repeat(23)}R3`);
  await clickButtons('Backspace');
  expect(await cardText.inputValue()).toBe('R1 '.repeat(23).trim());
});

test('instructions after a crash are reported as unplayed', async () => {
  const { selectMaze, clickButtons, pollStatus } = await openApp();
  await selectMaze('Out of the Blue');
  await clickButtons('M1', 'R1', 'M1', 'M2');
  await pollStatus('Run').toMatch(/^Crash in slot 3.*Nothing after it plays: change slot 3 first\.$/);
});

test('correct typing shows no error at any letter, and an unfinished word does once the field loses focus', async () => {
  const { page, cardText } = await openApp();
  const readCardError = () => page.locator('#card-problem').innerText();
  await cardText.focus();
  for (const letter of 'Our card\nm1 NOP 0101\n1 0 1 0\nR') {
    await page.keyboard.type(letter);
    expect(await readCardError(), await cardText.inputValue()).toBe('');
  }
  await cardText.blur();
  expect(await readCardError()).toContain('"R" is not an instruction');
});

test('a card that is pasted with a typo is kept through any key, and Undo passes through it', async () => {
  const { page, clickButtons, getButton, cardText, pollStatus } = await openApp('', {
    permissions: ['clipboard-write'],
  });
  const typo = 'M1 M3 M3 M9';
  await clickButtons('M1');
  await page.evaluate((text) => navigator.clipboard.writeText(text), typo);
  await page.keyboard.press('ControlOrMeta+v');
  await pollStatus('Run').toContain('That text is not a card.');
  expect(await getButton('Run').isDisabled()).toBe(true);
  for (const key of ['m', '2', 'Backspace', 'Delete', 'i', 'n']) await page.keyboard.press(key);
  await clickButtons('R1', 'Slot 1, hole O2');
  expect(await cardText.inputValue()).toBe(typo);

  for (const [name, text] of [
    ['Clear the card', ''],
    ['Undo', typo],
    ['Undo', 'M1'],
    ['Redo', typo],
  ]) {
    await clickButtons(name);
    expect(await cardText.inputValue()).toBe(text);
  }
  await page.reload();
  await clickButtons('Undo');
  expect(await cardText.inputValue()).toBe('M1');
});

test('Share and Hint ask for a typo to be corrected, and do not use the older card', async () => {
  const { page, clickButtons, cardText, getTextbox, pollStatus } = await openApp();
  await cardText.fill('M1');
  await clickButtons('Hint');
  await pollStatus('Hint').toContain('keep all of it');
  await cardText.fill('M1 M9');
  await page.getByText('Stuck?').waitFor();
  await clickButtons('Hint');
  await pollStatus('Hint').toContain('Correct it first');
  await clickButtons('Share');
  expect(await page.getByRole('dialog').innerText()).toContain('Correct it first');
  expect(await getTextbox('Link').count()).toBe(0);
});

test('a card’s text gets the warnings that its file would', async () => {
  const { page, cardText } = await openApp();
  await cardText.fill('Our entry\nM1 M3');
  await page.getByText('Line 1: skipped "Our entry" as a title.').waitFor();
});

test('the board numbers its rows and columns as the messages do', async () => {
  const { page, pollStatus, cardText } = await openApp();
  await cardText.fill('M1');
  await pollStatus('Run').toContain('row 8, column 2');
  const getCentre = async (selector: string, index = 0) => {
    const { x, y, width, height } = await page.locator(selector).nth(index).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const start = await getCentre('.board .start');
  expect(Math.abs((await getCentre('.numbers text:text-is("2")')).x - start.x)).toBeLessThan(5);
  expect(Math.abs((await getCentre('.numbers text:text-is("8")', 1)).y - start.y)).toBeLessThan(5);
});

test('a crash shows where and why, with the repeats that led to it', async () => {
  const { page, selectMaze, cardText, clickButtons, pollStatus } = await openApp();
  await selectMaze('Blue’s Moves');
  await cardText.fill('0101 1001 1110');
  await clickButtons('Run');
  await pollStatus('Run').toBe(
    'Crash in slot 3, at row 2, column 3. M1, replayed from slot 1, hit a wall to the north in blue mode.',
  );
  expect(await page.getByRole('list', { name: 'Stack of repeats' }).locator('li').allInnerTexts()).toEqual([
    'slot 3 P2',
    'slot 1 M1',
  ]);
  expect(await page.locator('.slot[aria-current] .number').innerText()).toBe('3');
  expect(await page.locator('.robot .burst').count()).toBe(1);
});

test('stepping and scrubbing agree with the library', async () => {
  const { page, selectMaze, cardText, clickButtons, getSlider, pollStatus } = await openApp();
  const text = 'R1 M1 R2 P2 P2 R3 P2 P2 P1 M3 R1 M1 R1 M2 R1 P3 R2 M1 P2 P3';
  const steps = trace(loadMaze('storage-room'), parseCard(text));
  const expectStep = async (number: number) => {
    const { slots, instruction, to } = steps[number - 1];
    const pose = `row ${to.y + 1}, column ${to.x + 1}, facing ${to.heading}, in ${to.mode} mode`;
    await pollStatus('Run').toBe(`Slot ${slots[0]} plays ${instruction} to ${pose}.`);
    await expect
      .poll(() => page.locator(`.board .robot.${to.mode}`).getAttribute('transform'), { timeout: 10_000 })
      .toBe(`translate(${40 * to.x + 20} ${40 * to.y + 20})`);
  };
  await selectMaze('The Storage Room');
  await cardText.fill(text);
  await clickButtons('Step forward', 'Step forward');
  await expectStep(2);
  await getSlider('Step').fill('17');
  await expectStep(17);
  await clickButtons('Step back');
  await expectStep(16);
});

test('a card of a million steps can be scrubbed and played to its end', async () => {
  const { page, cardText, clickButtons, getSlider, pollStatus } = await openApp();
  const text = `R1 R1 R2${' P3'.repeat(21)}`;
  const { steps } = verify(loadMaze('move-move-move'), parseCard(text));
  expect(steps).toBeGreaterThan(1_000_000n);
  await cardText.fill(text);
  await getSlider('Step').fill('999999');
  await page.getByText(`Step 999,999 of ${steps.toLocaleString('en')}`).waitFor();
  await page.getByRole('combobox', { name: 'Playback speed' }).selectOption('100000');
  await clickButtons('Run');
  await pollStatus('Run').toContain('The card ends short of the goal');
});

test('bad text and an invalid card are explained', async () => {
  const { page, cardText, getButton, pollStatus } = await openApp();
  await cardText.fill('M1');
  await cardText.fill('M1\nM7');
  await page.getByText('Line 2: "M7" has a value outside 0 to 3.').waitFor();
  await getButton('Slot 1: M1').waitFor();
  await cardText.fill('M1 P2');
  await pollStatus('Run').toBe('Slot 2 is invalid. P2 reaches back before slot 1.');
  await cardText.fill('R1 '.repeat(25));
  await pollStatus('Run').toContain('Slot 25 is invalid');
});
