import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { formatMaze, loadMaze, parseMaze } from 'zoe';
import { PHONE } from '../support/phone.js';
import { createPageObject, setUpSimulator, toScreenPoint } from '../support/simulator.js';

const openApp = setUpSimulator();

const MAZE_TEXT = '...G\n....\n^...\n';

async function openEditor(mazeText = MAZE_TEXT, options = {}) {
  const app = await openApp('', options);
  await app.selectTab('Edit');
  await app.openFile('Open', 'room.maze', mazeText);
  await app.getTextbox('Name').waitFor();
  return { ...app, saveMazeText: async () => (await app.saveFile('Save')).text };
}

test('an edit changes the optimum, and undo restores it, with the bundled maze untouched', async () => {
  const { dragTool, selectTab, selectMaze, clickButtons, pollStatus, saveFile } = await openApp();
  await selectMaze('Solve Me in Four');
  await selectTab('Edit');
  await pollStatus('Search').toContain('Proved shortest: 4 slots.');
  await dragTool('Wall', [3.5, 1.5]);
  await pollStatus('Search').toContain('Proved unsolvable');
  expect((await saveFile('Save')).name).toBe('Solve Me in Four, edited.maze');
  await clickButtons('Undo');
  await pollStatus('Search').toContain('Proved shortest: 4 slots.');
  await clickButtons('Redo');
  await pollStatus('Search').toContain('Proved unsolvable');
  await selectMaze('Solve Me in Four');
  await pollStatus('Search').toContain('Proved shortest: 4 slots.');
});

test('every tool paints, a drag is one step of undo, and the file holds it all', async () => {
  const { dragTool, clickButtons, saveMazeText } = await openEditor();
  await dragTool('Wall', [1.5, 1.5], [3.5, 1.5]);
  expect(await saveMazeText()).toBe('...G\n.###\n^...\n');
  await clickButtons('Undo');
  expect(await saveMazeText()).toBe(MAZE_TEXT);

  await dragTool('Blue', [1.5, 0.5]);
  await dragTool('Yellow', [2.5, 0.5]);
  await dragTool('Goal', [3.5, 2.5]);
  await dragTool('Floor', [3.5, 0.5]);
  await dragTool('Start', [0.5, 1.5]);
  await dragTool('Start', [0.5, 1.5]);
  await dragTool('Thin wall', [1.05, 1.05], [3, 0.95], [3.05, 2]);
  expect(await saveMazeText()).toBe(
    [
      '+---+---+---+---+',
      '|     B   Y     |',
      '+   +---+---+   +',
      '| >         |   |',
      '+   +   +   +   +',
      '|             G |',
      '+---+---+---+---+\n',
    ].join('\n'),
  );
});

test('the keyboard paints blocks and thin walls', async () => {
  const { page, saveMazeText } = await openEditor();
  const paintWithKeys = async (tool: string, ...keys: string[]) => {
    await page.getByRole('radio', { name: tool, exact: true }).press('Space');
    for (const key of keys) await page.getByRole('application').press(key);
  };
  await paintWithKeys('Wall', 'ArrowDown', 'ArrowRight', 'Space', 'Shift+ArrowRight');
  expect(await saveMazeText()).toBe('...G\n.##.\n^...\n');
  await paintWithKeys('Thin wall', 'ArrowUp', 'Shift+ArrowRight');
  expect((await saveMazeText()).split('\n')[1]).toBe('|           | G |');
});

test('a new maze takes a name and comments, and can be deleted', async () => {
  const { page, selectTab, clickButtons, getTextbox, saveFile } = await openApp();
  await selectTab('Edit');
  await clickButtons('New');
  await getTextbox('Name').fill('The original');
  await getTextbox('Comments').fill('From the map\nof 2011');
  await page.keyboard.press('Tab');
  const { name, text } = await saveFile('Save');
  expect([name, parseMaze(text).comments]).toEqual(['The original.maze', ['From the map', 'of 2011']]);
  page.once('dialog', (dialog) => dialog.accept());
  await clickButtons('Delete this maze');
  await page.getByText('This maze comes with Zoe').waitFor();
  expect(await page.getByRole('option', { name: 'The original' }).count()).toBe(0);
});

test('a maze always keeps its start and a goal', async () => {
  const { page, dragTool, saveMazeText } = await openEditor();
  await dragTool('Wall', [3.5, 0.5]);
  await page.getByText('A maze needs a goal').waitFor();
  await dragTool('Wall', [0.5, 2.5]);
  await page.getByText('The start stays on floor').waitFor();
  for (const name of ['Width', 'Height']) {
    await page.getByRole('spinbutton', { name }).fill('2');
    await page.keyboard.press('Enter');
  }
  expect(await saveMazeText()).toBe('.G\n^.\n');
});

test('a file with thin walls and Windows line ends is saved as the same maze', async () => {
  const { page, selectTab, openFile, saveFile, pollStatus } = await openApp();
  const maze = loadMaze('blues-moves');
  await selectTab('Edit');
  await openFile('Open', 'blues.maze', `\uFEFF${formatMaze(maze).replaceAll('\n', '\r\n')}`);
  await page.getByRole('textbox', { name: 'Name' }).waitFor();
  await pollStatus('Search').toContain('Proved shortest: 4 slots.');
  expect(parseMaze((await saveFile('Save')).text)).toEqual(maze);
});

test.each(
  [
    ['^.G\n.?.\n', 'bad.maze, line 2: unknown character "?"'],
    ['#.G\n#..\n', 'the maze has no start'],
    [`^${'.'.repeat(300)}G`, 'the page draws up to 256 a side'],
    ['#'.repeat(3 << 20), 'the limit is 2 MB'],
  ].map(([text, message]) => ({ text, message })),
)('a bad file changes nothing: $message', async ({ text, message }) => {
  const { page, openFile, saveMazeText } = await openEditor();
  await openFile('Open', 'bad.maze', text);
  expect(await page.getByRole('alert').innerText()).toContain(message);
  expect(await page.getByRole('alert').innerText()).not.toContain('--');
  expect(await saveMazeText()).toBe(MAZE_TEXT);
});

test('names and comments stay text', async () => {
  const { page, selectTab, openFile } = await openApp();
  const markup = '<img id=injected src=x onerror=alert(1)>';
  await selectTab('Edit');
  await openFile('Open', `${markup}.maze`, `; ${markup}\n${MAZE_TEXT}`);
  await selectTab('Play');
  await page.getByRole('heading', { name: markup }).waitFor();
  expect(await page.locator('.lesson').innerText()).toContain(markup);
  expect(await page.locator('#injected').count()).toBe(0);
});

test('a size that is typed with no Enter holds when the board is drawn on', async () => {
  const { page, selectTab, clickButtons, getSpinbutton, dragTool, saveFile } = await openApp();
  await selectTab('Edit');
  await clickButtons('New');
  await getSpinbutton('Height').selectText();
  await page.keyboard.type('8');
  await dragTool('Wall', [2.5, 2.5], [4.5, 2.5]);
  const rows = ['.........G', '..........', '..###.....', ...Array(4).fill('..........'), '^.........'];
  expect((await saveFile('Save')).text).toBe(`${rows.join('\n')}\n`);
});

test('the intermediate digits of a size crop nothing, and are one step of undo', async () => {
  const { page, clickButtons, getSpinbutton, saveMazeText } = await openEditor('..#G\n^..B\n');
  await getSpinbutton('Width').selectText();
  await page.keyboard.type('20');
  expect(await saveMazeText()).toBe(`..#G${'.'.repeat(16)}\n^..B${'.'.repeat(16)}\n`);
  await clickButtons('Undo');
  expect(await saveMazeText()).toBe('..#G\n^..B\n');
});

test('a size field follows the maze after its own number was typed into it', async () => {
  const { page, selectTab, clickButtons, getSpinbutton, openFile, saveFile } = await openApp();
  await selectTab('Edit');
  await clickButtons('New');
  await getSpinbutton('Width').selectText();
  await page.keyboard.type('10');
  await openFile('Open', 'wide.maze', `^${'.'.repeat(14)}G\n`);
  await expect.poll(() => getSpinbutton('Width').inputValue()).toBe('16');
  await getSpinbutton('Width').press('ArrowUp');
  expect((await saveFile('Save')).text).toBe(`^${'.'.repeat(14)}G.\n`);
});

test('dragging the robot moves only the robot', async () => {
  const { page, dragTool, saveMazeText } = await openEditor('^#BY.#G\n');
  await dragTool('Start', [0.5, 0.5], [4.5, 0.5]);
  expect(await saveMazeText()).toBe('.#BY^#G\n');
  await dragTool('Start', [4.5, 0.5], [2.5, 0.5]);
  await page.getByText('The robot starts on floor').waitFor();
  expect(await saveMazeText()).toBe('.#BY^#G\n');
});

test('Ctrl+Z in a size field restores the cropped squares', async () => {
  const { page, getSpinbutton, saveMazeText } = await openEditor('.G#B\n^.Y#\n');
  await getSpinbutton('Width').selectText();
  for (const key of ['2', 'Enter', 'Control+z']) await page.keyboard.press(key);
  expect(await getSpinbutton('Width').inputValue()).toBe('4');
  expect(await saveMazeText()).toBe('.G#B\n^.Y#\n');
});

test('a maze keeps its history through a visit to another', async () => {
  const { getSpinbutton, selectMaze, clickButtons, saveMazeText } = await openEditor();
  await getSpinbutton('Width').fill('2');
  await selectMaze('Lefty Lucy');
  await selectMaze('room');
  await clickButtons('Undo');
  expect(await saveMazeText()).toBe(MAZE_TEXT);
});

test('a comment that is being typed survives a reload', async () => {
  const { page, getTextbox } = await openEditor();
  await getTextbox('Comments').pressSequentially('From the map ');
  expect(await getTextbox('Comments').inputValue()).toBe('From the map ');
  await page.reload();
  expect(await getTextbox('Comments').inputValue()).toBe('From the map');
});

test('Undo never reverts another window’s edit', async () => {
  const first = await openEditor();
  await first.dragTool('Wall', [1.5, 1.5]);
  const second = createPageObject(await first.page.context().newPage());
  await second.page.goto(first.page.url());
  await second.dragTool('Blue', [2.5, 1.5]);
  await first.page.bringToFront();
  await expect.poll(first.saveMazeText, { timeout: 20_000 }).toBe('...G\n.#B.\n^...\n');
  await first.page.keyboard.press('Control+z');
  expect(await first.saveMazeText()).toBe('...G\n.#B.\n^...\n');
  await second.clickButtons('Undo');
  await first.clickButtons('Undo');
  expect(await first.saveMazeText()).toBe(MAZE_TEXT);
});

test('Shift and an arrow draw a line across a wall, as one step of undo', async () => {
  const { page, clickButtons, saveMazeText } = await openEditor('..#..\n^...G\n');
  for (let key = 0; key < 3; key++) await page.getByRole('application').press('Shift+ArrowRight');
  expect(await saveMazeText()).toBe('####.\n^...G\n');
  await clickButtons('Undo');
  expect(await saveMazeText()).toBe('..#..\n^...G\n');
});

test('a file that is opened again is the same maze, and another with its name gets the next number', async () => {
  const { page, selectTab, clickButtons, openFile, saveFile, getTextbox, cardText } = await openApp();
  await selectTab('Edit');
  await clickButtons('New', 'New');
  const { name, text } = await saveFile('Save');
  await selectTab('Play');
  await clickButtons('M1');
  await selectTab('Edit');
  await openFile('Open', name, text);
  await openFile('Open', name, MAZE_TEXT);
  await expect.poll(() => getTextbox('Name').inputValue()).toBe('My maze (3)');
  const names = await page.getByRole('option', { name: 'My maze' }).allInnerTexts();
  expect(names).toEqual(['My maze', 'My maze (2)', 'My maze (3)']);
  await openFile('Open', name, text);
  await selectTab('Play');
  await expect.poll(() => cardText.inputValue()).toBe('M1');
});

test('the reading governs the search, play, the file, a link and saved work', async () => {
  const { page, selectTab, clickButtons, pollStatus, getTextbox, cardText, dragTool, saveMazeText } =
    await openEditor('>G.\n...\n');
  const getReadingRadio = (name: string) => page.getByRole('radio', { name: `${name}:` });
  await pollStatus('Search').toContain('Proved unsolvable');
  await getReadingRadio('touch').check();
  await pollStatus('Search').toContain('Proved shortest: 1 slot.');
  await dragTool('Wall', [0.5, 1.5]);
  expect(await saveMazeText()).toBe('>G.\n#..\ngoal: touch\n');
  await page.reload();
  expect(await getReadingRadio('touch').isChecked()).toBe(true);
  await selectTab('Play');
  await clickButtons('M1', 'Share');
  const other = await openApp(await getTextbox('Link').inputValue());
  await other.page.getByText('The card wins when the robot enters green').first().waitFor();
  await other.clickButtons('Run');
  await other.pollStatus('Run').toContain('Goal in 1 slot!');

  await clickButtons('Close');
  await selectTab('Edit');
  await getReadingRadio('finish').check();
  await dragTool('Wall', [2.5, 0.5]);
  await selectTab('Play');
  await cardText.fill('M1 M1');
  await clickButtons('Go to the end');
  await pollStatus('Run').toContain('The card does not end on the goal.');
  await cardText.fill('M1 R1');
  await clickButtons('Go to the end');
  await pollStatus('Run').toContain('Goal in 2 slots!');
});

/** Each frame has a point, in squares, for each finger that is down. */
async function dispatchTouches(page: Page, ...frames: number[][][]) {
  const session = await page.context().newCDPSession(page);
  await page.locator('.canvas').scrollIntoViewIfNeeded();
  const screenFrames = await Promise.all(
    frames.map((frame) => Promise.all(frame.map((point) => page.evaluate(toScreenPoint, point)))),
  );
  for (const [index, points] of screenFrames.entries())
    await session.send('Input.dispatchTouchEvent', {
      type: points.length > (screenFrames[index - 1]?.length ?? 0) ? 'touchStart' : 'touchMove',
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test('a pinch zooms, and draws nothing', async () => {
  const { page } = await openApp('#edit', PHONE);
  const getPinchPoints = (gap: number) => [4.5 - gap, 4.5 + gap].map((x) => [x, 4.5]);
  const readWallsPath = () => page.locator('.canvas .walls').getAttribute('d');
  const before = await readWallsPath();
  await dispatchTouches(page, getPinchPoints(1).slice(0, 1), ...[1, 1.5, 2, 2.5, 3, 3.5].map(getPinchPoints));
  await expect.poll(() => page.evaluate(() => visualViewport?.scale)).toBeGreaterThan(1);
  expect([await readWallsPath(), await page.evaluate(() => localStorage.length)]).toEqual([before, 0]);
});

test('on a touch screen, a second height keeps what was drawn since the first', async () => {
  const { page, clickButtons, getSpinbutton, saveMazeText } = await openEditor(MAZE_TEXT, PHONE);
  const typeHeight = async (height: string) => {
    await getSpinbutton('Height').selectText();
    await page.keyboard.type(height);
  };
  await typeHeight('4');
  await dispatchTouches(page, [[1.5, 1.5]], [[2.5, 1.5]], [[3.5, 1.5]]);
  await typeHeight('5');
  expect(await saveMazeText()).toBe('...G\n.###\n^...\n....\n....\n');
  await clickButtons('Undo');
  expect(await saveMazeText()).toBe('...G\n.###\n^...\n....\n');
  await clickButtons('Undo');
  expect(await saveMazeText()).toBe(`${MAZE_TEXT}....\n`);
});

test('a size outside the limits says so, changes nothing, and gets no answer', async () => {
  const { page, getSpinbutton, pollStatus, saveMazeText } = await openEditor();
  for (const size of ['300', '1', '3.5']) {
    await getSpinbutton('Width').selectText();
    await page.keyboard.type(size);
    expect([await saveMazeText(), await getSpinbutton('Width').inputValue()]).toEqual([MAZE_TEXT, size]);
    await page.getByText('Type a whole number from 2 to 256.').waitFor();
    expect(await page.locator('main').innerText()).not.toContain('Proved');
  }
  await getSpinbutton('Width').fill('4');
  await pollStatus('Search').toContain('Proved');
});

test('a file’s goal line is applied above the drawing, and its warnings stay until another maze', async () => {
  const { page, pollStatus, selectMaze } = await openEditor('The long hall\ngoal: touch\n>G.\n...\n');
  await pollStatus('Search').toContain('Proved shortest: 1 slot.');
  expect(await page.getByRole('alert').innerText()).toBe(
    'room.maze, line 1: skipped "The long hall" as a title.',
  );
  await selectMaze('Lefty Lucy');
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test('on a phone, New brings the board into view', async () => {
  const { page, clickButtons } = await openApp('#edit', PHONE);
  await clickButtons('New');
  const { y, height } = await page.locator('.canvas').boundingBox();
  expect([y >= 0, y + height <= PHONE.viewport.height]).toEqual([true, true]);
});
