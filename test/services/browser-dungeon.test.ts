import { expect, test } from 'vitest';
import { runZoe } from '../support/cli.js';
import { assertFitsPhone, PHONE } from '../support/phone.js';
import { setUpSimulator } from '../support/simulator.js';

const openApp = setUpSimulator();
const OPTIMAL_MESSAGE = 'Cleared in time 225. Proved quickest';

async function openDungeonTab(options = {}, setUpPage = () => {}) {
  const controls = await openApp('', options);
  const { page, selectTab } = controls;
  await page.evaluate(setUpPage);
  await selectTab('Dungeon');
  return { ...controls, getNumberField: (name: string) => page.getByRole('spinbutton', { name }) };
}

test('it plays a plan, follows its sliders, and shows why doubling back fails', async () => {
  const { page, clickButtons, pollStatus, getSlider } = await openDungeonTab();
  await pollStatus('Plan').toContain(OPTIMAL_MESSAGE);
  await pollStatus('Chase').toContain('arm 0 from 10 to 60 ft, or arm 1 from 10 to 60 ft');
  await clickButtons('Go to the end');
  await pollStatus('Chase').toContain('Caught.');

  await page.getByRole('checkbox').check();
  await pollStatus('Plan').toContain('Doubling back fails');
  await clickButtons('Go to the end');
  expect(await page.locator('.token.thief').count()).toBe(1);
  await page.getByRole('checkbox').uncheck();
  await getSlider('Arm length').fill('90');
  await pollStatus('Plan').toContain('whatever the cop does');
});

test('a number field takes a value between the slider’s steps, and follows the slider', async () => {
  const { pollStatus, getSlider, getNumberField, saveFile } = await openDungeonTab();
  await getNumberField('Arm length').fill('');
  await getNumberField('Arm length').pressSequentially('32.5');
  await pollStatus('Chase').toContain('from 10 to 32.5 ft');
  await pollStatus('Plan').toContain('Cleared');
  expect(JSON.parse((await saveFile('Save the plan')).text).arms).toEqual([32.5, 32.5, 32.5]);
  await getSlider('Sight').fill('20');
  expect(await getNumberField('Sight').inputValue()).toBe('20');
});

test.each([
  ['Cop’s speed', '4', 'from 1 to 3', '2'],
  ['Cop’s speed', '0.5', 'from 1 to 3', '2'],
  ['Sight', '50', 'from 1 to 30', '10'],
])('%s %s gets the limits, and no answer for another number', async (name, input, limits, validInput) => {
  const { page, getButton, pollStatus, getNumberField } = await openDungeonTab();
  await pollStatus('Plan').toContain(OPTIMAL_MESSAGE);
  await getNumberField(name).fill('');
  await getNumberField(name).pressSequentially(input);
  await getNumberField(name).blur();
  await page.getByText(`Type a number ${limits}.`).waitFor();
  await pollStatus('Plan').toContain('No answer.');
  expect([await getNumberField(name).inputValue(), await getButton('Save the plan').isDisabled()]).toEqual([
    input,
    true,
  ]);
  await page.getByText('Time 0 of 0').waitFor();

  await getNumberField(name).fill(validInput);
  await pollStatus('Plan').toContain(OPTIMAL_MESSAGE);
});

test('the error for a bad file is cleared when a setting changes', async () => {
  const { page, getSlider, openFile } = await openDungeonTab();
  await openFile('Open a plan', 'bad.json', '{');
  const message = page.getByText('bad.json, line 1');
  await message.waitFor();
  await getSlider('Arm length').fill('30');
  await message.waitFor({ state: 'detached' });
});

test('more cops clear what one cannot, from settings that were saved with no cops', async () => {
  const storeSettings = () =>
    localStorage.setItem('zoe.dungeon.v1', '{"length":100,"speed":2,"sight":10,"doubleBack":false}');
  const { page, pollStatus, getSlider, saveFile } = await openDungeonTab({}, storeSettings);
  await pollStatus('Plan').toContain('No plan.');
  const cops = page.getByRole('combobox', { name: 'Cops' });
  await cops.selectOption('2');
  await pollStatus('Plan').toContain('Cleared in time 135.');
  await cops.selectOption('3');
  await pollStatus('Plan').toContain('Cleared in time 45. Proved quickest');
  await getSlider('Time').fill('20');
  expect(await page.locator('.token.cop').count()).toBe(3);
  const input = (await saveFile('Save the plan')).text;
  expect(runZoe(['dungeon', 'verify', '-', '--json'], { input }).json).toMatchObject({
    cleared: true,
    time: 45,
  });
});

test('an open file shows its own values, and can be closed', async () => {
  const { page, clickButtons, pollStatus, getSlider, openFile } = await openDungeonTab();
  const plan = { arms: [35, 40, 500], sight: 7.5, speed: 9, waypoints: [{ arm: 0, depth: 30 }] };
  await openFile('Open a plan', 'short.json', JSON.stringify(plan));
  await pollStatus('Plan').toContain('A thief gets away.');
  expect(await page.locator('.token.thief').count()).toBe(1);
  expect(await page.getByRole('definition').allInnerTexts()).toEqual([
    '35, 40, 500 feet',
    '9 × the thief’s',
    '7.5 feet',
    '1',
  ]);
  expect(await getSlider('Arm length').count()).toBe(0);

  await openFile(
    'Open a plan',
    'cave.json',
    runZoe('dungeon solve docs/examples/cave.txt --cops 3 --json'.split(' ')).stdout,
  );
  await pollStatus('Plan').toContain('The plan is from cave.json.');
  await page.getByText('chimney', { exact: true }).waitFor();

  await clickButtons('Close the file');
  await pollStatus('Plan').toContain(OPTIMAL_MESSAGE);
  expect(await getSlider('Arm length').inputValue()).toBe('60');
});

test('a quicker plan does not rewind a chase that is playing', async () => {
  // The worker's result is deferred until the test calls releaseResult.
  const deferResult = () => {
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage');
    const released = new Promise((resolve) => Object.assign(window, { releaseResult: resolve }));
    Object.defineProperty(Worker.prototype, 'onmessage', {
      set(handler) {
        set.call(
          this,
          handler &&
            ((event) => ('result' in event.data ? released.then(() => handler(event)) : handler(event))),
        );
      },
    });
  };
  const { page, clickButtons, getButton, pollStatus, getSlider, getNumberField } = await openDungeonTab(
    {},
    deferResult,
  );
  await getNumberField('Arm length').fill('62');
  await pollStatus('Chase').toContain('to 62 ft');
  await pollStatus('Plan').toContain('Looking for a quicker plan');
  const end = await getSlider('Time').getAttribute('max');
  await page.getByRole('combobox', { name: 'Playback speed' }).selectOption('0.25');
  await getSlider('Time').fill('50');
  await clickButtons('Run');
  await page.evaluate('releaseResult()');
  await pollStatus('Plan').toContain('Cleared in time 258. Proved quickest');
  expect(Number(await getSlider('Time').inputValue())).toBeGreaterThanOrEqual(50);
  expect([await getSlider('Time').getAttribute('max'), await getButton('Pause').count()]).toEqual([end, 1]);

  await clickButtons('Watch the quicker plan');
  await page.getByText('Time 0 of 258').waitFor();
});

test('on a phone, the chase and its controls fit the viewport', async () => {
  const { page, pollStatus } = await openDungeonTab(PHONE);
  await pollStatus('Plan').toContain(OPTIMAL_MESSAGE);
  await assertFitsPhone(page, '.dungeon-tab', ['.chase', '.transport', '.outcome']);
});
