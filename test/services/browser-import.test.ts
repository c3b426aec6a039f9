import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { loadMaze, parseMaze } from 'zoe';
import { createXlsx, formatFillStyles, formatSheetData } from '../common/xlsx.js';
import { setUpSimulator } from '../support/simulator.js';
import { IMAGE_STYLES, renderMazeImage } from '../web/maze-images.js';

const openApp = setUpSimulator();

test('a CSV opens, and so does a workbook, with a notice of how its colours were read', async () => {
  const { page, openFile, saveFile } = await openApp('#edit');
  const expectImport = async (name: string, content: string | Buffer, expected: string) => {
    await openFile('Open', name, content);
    await page.getByRole('option', { name: name.split('.')[0], exact: true }).waitFor({ state: 'attached' });
    expect((await saveFile('Save')).text).toBe(expected);
  };
  await expectImport('room.csv', '>,,X\r\n,B,G\r\n', '>.#\n.BG\n');
  const styles = formatFillStyles(['rgb="FF00B050"', 'rgb="FFFF0000"']);
  const buildWorkbook = (style: number) =>
    Buffer.from(createXlsx({ A: formatSheetData([['>', `<c s="${style}"/>`]]) }, { styles }));
  await expectImport('hall.xlsx', buildWorkbook(1), '>G\n');
  await page.getByText('#00B050 as the goal').waitFor();
  await openFile('Open', 'red.xlsx', buildWorkbook(2));
  await page.getByText(/^red\.xlsx.*#FF0000, which is near none/).waitFor();
});

test('an image is fitted and drafted, and stays under the grid', async () => {
  const { page, openFile, clickButtons, getSpinbutton, saveFile, dragTool } = await openApp('#edit');
  const maze = loadMaze('blues-moves');
  const { file, box } = await renderMazeImage(maze, IMAGE_STYLES['graph paper']);
  await openFile('Open', 'map.jpeg', file, 'image/jpeg');
  await page.getByRole('dialog', { name: 'Fit the grid' }).waitFor();
  await page.evaluate(axe.source);
  expect((await page.evaluate<axe.AxeResults>('axe.run()')).violations).toEqual([]);

  const imageBox = await page.locator('.picture image').boundingBox();
  await page.mouse.click(imageBox.x + 1, imageBox.y + 1);
  await expect.poll(async () => Number(await getSpinbutton('Left').inputValue())).toBeLessThan(2);
  await getSpinbutton('Left').fill(`${box.left}`);
  await getSpinbutton('Top').fill(`${box.top}`);
  await clickButtons('Use this draft');
  await page.getByRole('slider', { name: 'Drawing over the picture' }).waitFor();
  const { name, text } = await saveFile('Save');
  expect([name, parseMaze(text)]).toMatchObject([
    'map.maze',
    { squares: maze.squares, thinWalls: maze.thinWalls },
  ]);

  await dragTool('Yellow', [6.5, 0.5]);
  await page.reload();
  const [underlay, floor] = await Promise.all(
    ['image', '.floor'].map((selector) => page.locator(`.canvas ${selector}`).boundingBox()),
  );
  expect(Math.abs(underlay.x - floor.x) + Math.abs(underlay.height - floor.height)).toBeLessThan(8);
  await clickButtons('Remove the picture');
  await page.locator('.canvas image').waitFor({ state: 'detached' });
});

test('a pasted image can be cancelled, and one that cannot be read gets a message', async () => {
  const { page, openFile, clickButtons } = await openApp('#edit', { permissions: ['clipboard-write'] });
  const { file } = await renderMazeImage(loadMaze('lefty-lucy'), {});
  await page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ 'image/png': new Blob([Uint8Array.from(bytes)], { type: 'image/png' }) }),
      ]),
    [...file],
  );
  await page.keyboard.press('ControlOrMeta+v');
  await clickButtons('Cancel');
  await openFile('Open', 'torn.png', 'no picture', 'image/png');
  expect(await page.getByRole('alert').innerText()).toContain(
    'torn.png: this browser cannot read the picture',
  );
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test('an image stored in version 1 opens', async () => {
  const { page } = await openApp('#edit');
  const json = readFileSync(new URL('fixtures/simulator-pictures-v1.txt', import.meta.url), 'utf8');
  await page.evaluate((json) => localStorage.setItem('zoe.pictures.v1', json), json);
  await page.reload();
  expect(await page.locator('.canvas image').getAttribute('href')).toBe(JSON.parse(json)[0].url);
});
