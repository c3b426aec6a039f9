import { expect, test } from 'vitest';
import { runZoe } from '../support/cli.js';
import { assertFitsPhone, PHONE } from '../support/phone.js';
import { setUpSimulator } from '../support/simulator.js';

const openApp = setUpSimulator();

async function openAntTab(options = {}) {
  const controls = await openApp('', options);
  const { page, selectTab, pollStatus, getTextbox } = controls;
  await selectTab('Ant');
  await pollStatus('Highway').toContain('A highway to the southwest, from move 9,977.');
  const canvas = page.locator('canvas');
  return {
    ...controls,
    squaresInput: getTextbox('Painted, as X,Y X,Y'),
    expectLegend: () => expect.poll(() => page.locator('.ant-tab .legend').innerText(), { timeout: 60_000 }),
    /** The canvas has a pixel a square. */
    readCanvasSide: () => canvas.evaluate(({ width }: HTMLCanvasElement) => width),
    countOpaquePixels: () =>
      canvas.evaluate((element: HTMLCanvasElement) => {
        const { data } = element.getContext('2d').getImageData(0, 0, element.width, element.height);
        return data.filter((alpha, index) => index % 4 === 3 && alpha > 0).length;
      }),
  };
}

test('the ant is loaded on demand', async () => {
  const { page } = await openApp();
  const scripts = await page.evaluate(() =>
    [...document.scripts].map((script) => script.getAttribute('src')),
  );
  expect(scripts).toEqual(['zoe.js']);
});

test('the run can be scrubbed, and a painted square turns the highway', async () => {
  const { page, pollStatus, getSlider, getTextbox, squaresInput, expectLegend, countOpaquePixels } =
    await openAntTab();
  await getSlider('Move').fill('1000');
  await expectLegend().toContain('The ant, at 8, 6, facing south');
  expect(await countOpaquePixels()).toBe(118);

  for (const key of ['ArrowUp', 'ArrowUp', 'Space']) await page.getByRole('application').press(key);
  await pollStatus('Highway').toContain('northwest');
  expect(await squaresInput.inputValue()).toBe('0,2');
  await getTextbox('Rule').fill('UU');
  await pollStatus('Highway').toContain('the same round of 2 moves');
});

test('a half-typed square or a bad rule leaves the other squares on the grid', async () => {
  const { page, pollStatus, getTextbox, squaresInput } = await openAntTab();
  const painted = page.locator('.start-grid .painted');
  await squaresInput.fill('3,1');
  await pollStatus('Highway').toContain('northeast');
  await squaresInput.pressSequentially(' -4,');
  await pollStatus('Squares').toContain('"-4," is not a square yet');
  expect(await painted.count()).toBe(1);
  expect(await page.getByRole('status', { name: 'Highway' }).innerText()).toContain('northeast');

  await page.getByRole('application').press('Space');
  expect(await squaresInput.inputValue()).toBe('3,1 0,0 -4,');
  await getTextbox('Rule').fill('RX');
  await pollStatus('Highway').toContain('only the letters');
  expect(await painted.count()).toBe(2);
});

test('a highway that starts after the last move shown is reported', async () => {
  const { squaresInput, expectLegend } = await openAntTab();
  await squaresInput.fill('-41056,-41032');
  await expectLegend().toContain('The highway starts at move 2,144,615, after this picture ends.');
});

test('a distant square does not enlarge the view, whether or not the ant reaches it', async () => {
  const { page, squaresInput, expectLegend, readCanvasSide, countOpaquePixels } = await openAntTab();
  const defaultSide = await readCanvasSide();
  await squaresInput.fill('400,400');
  await expectLegend().toContain('1 outside the picture');
  expect(await readCanvasSide()).toBe(defaultSide);

  await squaresInput.fill('-1056,-1032');
  await expectLegend().toContain('from move 64,615');
  expect(await readCanvasSide()).toBeLessThan(2 * defaultSide);
  const view = page.getByRole('combobox', { name: 'View' });
  await view.selectOption('The highway’s start');
  await expect.poll(countOpaquePixels).toBeGreaterThan(500);
  await view.selectOption('The whole run');
  await expect.poll(readCanvasSide).toBe(800);
});

test('on a phone, the grid and its controls fit the viewport', async () => {
  const { page, pollStatus } = await openAntTab(PHONE);
  await assertFitsPhone(page, '.ant-tab', ['.ant-field', '.transport']);
  const grid = page.getByRole('application');
  const { width } = await grid.boundingBox();
  await grid.tap({ position: { x: (9.5 * width) / 13, y: (5.5 * width) / 13 } });
  await pollStatus('Highway').toContain('northeast');
});

test('a run over a sparse grid keeps the ant in view', async () => {
  const { page, clickButtons, getSlider, squaresInput, expectLegend } = await openAntTab();
  await squaresInput.fill('-1056,-1032');
  await expectLegend().toContain('from move 64,615');
  await clickButtons('Run');
  await expect.poll(async () => Number(await getSlider('Move').inputValue())).toBeLessThan(30_000);
  await clickButtons('Pause');
  const [field, ant] = await Promise.all(
    ['.ant-field', '.ant-field .ant'].map((selector) => page.locator(selector).boundingBox()),
  );
  for (const offset of [ant.x - field.x, ant.y - field.y])
    expect(offset > 0 && offset < field.width).toBe(true);
});

test('a highway that will break is explained as the command explains it', async () => {
  const { pollStatus, squaresInput } = await openAntTab();
  const paint = '-3000056,-3000032';
  const [explanation] = /The ant's path is periodic.*move [\d,]+/.exec(
    runZoe(['ant', 'highway', '--paint', paint]).stdout,
  );
  await squaresInput.fill(paint);
  await pollStatus('Highway').toContain(explanation);
  await pollStatus('Highway').not.toContain('No highway');
});

test('a bad rule pauses the run', async () => {
  const { page, clickButtons, pollStatus, getTextbox } = await openAntTab();
  await page.getByRole('combobox', { name: 'Playback speed' }).selectOption('1');
  await clickButtons('Run');
  await page.getByText('Pause').waitFor();
  await getTextbox('Rule').fill('RX');
  await pollStatus('Highway').toContain('only the letters');
  await page.getByText('Pause').waitFor({ state: 'detached' });
});

test('a step back undoes one move, and does not rebuild the grid', async () => {
  const { page, clickButtons, getTextbox, squaresInput, expectLegend } = await openAntTab();
  await getTextbox('Rule').fill('NU');
  await squaresInput.fill('0,1000000');
  await expectLegend().toContain('at 0, 1000000, facing north');
  // Each of the trail's 31,250 tiles has an entry in a map.
  await page.evaluate(() => {
    const { set } = Map.prototype;
    window.entryCount = 0;
    Map.prototype.set = function (key, value) {
      window.entryCount++;
      return set.call(this, key, value);
    };
  });
  await clickButtons('Step back', 'Step back');
  await expectLegend().toMatch(/at 0, 999998, facing north\s+999,999 squares/);
  expect(await page.evaluate('entryCount')).toBeLessThan(1000);
});

test.each([320, 375, 560, 900])(
  'at %i pixels the controls do not move as the counts change',
  async (width) => {
    const { page, getSlider, squaresInput, expectLegend } = await openAntTab({
      ...PHONE,
      viewport: { width, height: 667 },
    });
    await squaresInput.fill('-1056,-1032');
    await expectLegend().toContain('from move 64,615');
    const offsets = new Set();
    for (const move of ['0', '500', '11000', '65000']) {
      await getSlider('Move').fill(move);
      offsets.add(
        await page
          .locator('.ant-tab .transport > .row')
          .evaluate((row) => row.getBoundingClientRect().y + scrollY),
      );
    }
    expect([offsets.size, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([1, width]);
  },
);
