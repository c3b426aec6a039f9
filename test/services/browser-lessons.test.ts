import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ReferenceRobot } from '../support/reference.js';
import { setUpSimulator } from '../support/simulator.js';

const openApp = setUpSimulator();
const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

const readMazeText = (name: string) => readFileSync(`mazes/${name}.maze`, 'utf8');

/** Whether any number of these plain instructions reaches the goal. */
function canWin(text: string, ops: string) {
  const robot = new ReferenceRobot(text);
  const poses = new Set([robot.start]);
  for (const pose of poses)
    if (pose !== 'crash' && pose !== 'goal')
      for (const op of ops.split(' ')) poses.add(robot.applyInstruction(pose, op));
  return poses.has('goal');
}

test('each lesson’s maze requires what the lesson teaches', () => {
  const [moves, plain] = ['M1 M2 M3', 'M1 M2 M3 R1 R2 R3'];
  expect(canWin(readMazeText('move-move-move'), moves)).toBe(true);
  expect([moves, plain].map((ops) => canWin(readMazeText('lefty-lucy'), ops))).toEqual([false, true]);
  const removeColour = (colour: string) => readMazeText('out-of-the-blue').replaceAll(colour, '.');
  expect(['B', 'Y', '.'].map((colour) => canWin(removeColour(colour), plain))).toEqual([false, false, true]);
  const robot = new ReferenceRobot(readMazeText('solve-me-in-four'));
  expect([0, Infinity].map((nesting) => robot.findShortestLength(4, { nesting }))).toEqual([null, 4]);
});

test('on a phone, hints lead through every lesson with what it has taught, and with no scrolling', async () => {
  const { page, clickButtons, getButton, pollStatus, cardText } = await openApp('', PHONE);
  const findOffscreenElements = () =>
    page.locator('.screenful :is(.board, .status, .strip, .key, .button)').evaluateAll((elements) =>
      elements.flatMap((element) => {
        const { top, bottom, left, right, width, height } = element.getBoundingClientRect();
        const minSize = element.matches('.board') ? 180 : 44;
        const isInViewport = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
        return isInViewport && Math.min(width, height) >= minSize && scrollY === 0
          ? []
          : element.outerHTML.slice(0, 99);
      }),
    );
  for (const [length, card] of [
    [3, /^(M\d ?)+$/],
    [5, /^([MR]\d ?)+$/],
    [5, /^([MR]\d ?)+$/],
    [4, /P/],
  ] as const) {
    for (let slot = 1; slot <= length; slot++) {
      await clickButtons('Hint', 'Tell me more');
      await pollStatus('Hint').toMatch(new RegExp(`Put a \\w+ in slot ${slot}\\.$`));
      expect(await findOffscreenElements()).toEqual([]);
      await clickButtons('Tell me more', 'Punch it');
    }
    await pollStatus('Run').toContain(`Goal in ${length} slots!`);
    expect(await cardText.inputValue()).toMatch(card);
    await getButton('Next maze').waitFor();
    expect(await findOffscreenElements()).toEqual([]);
    await clickButtons('Next maze');
  }
  await page.getByRole('heading', { name: 'The Storage Room' }).waitFor();
  expect(await findOffscreenElements()).toEqual([]);
});

test('a card that wins but is too long for the lesson gets a hint, and no tick', async () => {
  const { page, selectMaze, cardText, clickButtons, getButton, pollStatus } = await openApp();
  await selectMaze('Solve Me in Four');
  expect(await page.locator('main').innerText()).not.toContain('R2 M1 P2 P3');
  await cardText.fill('R2 M1 R2 M1 R2 M1 R2 M1');
  await clickButtons('Go to the end', 'Hint');
  await pollStatus('Run').toBe('Goal in 8 slots. This lesson asks for 4.');
  await pollStatus('Hint').toBe(
    'The card is too long: it can be done in 4 slots. Keep slots 1 to 2, and drop the rest.',
  );
  await getButton('4 Solve Me in Four').waitFor();
  await clickButtons(
    'Tell me more',
    'Tell me more',
    'Punch it',
    'Hint',
    'Tell me more',
    'Tell me more',
    'Punch it',
  );
  await getButton('4 Solve Me in Four, solved').waitFor();

  await selectMaze('Lefty Lucy');
  await cardText.fill('R2 M1 R2 M1 R2 M1');
  await clickButtons('Go to the end', 'Hint');
  await pollStatus('Run').toContain('It can be done in 5.');
  await pollStatus('Hint').toContain('it can be done in 5 slots');
});
