import { expect, onTestFinished, test } from 'vitest';
import { launchFirefox, launchWebKit, openBrowser } from '../support/other-browsers.js';
import { startServer } from '../support/serve.js';
import { toScreenPoint } from '../support/simulator.js';

const STORAGE_ROOM = 'r1 m1 r2 p2 p2 r3 p2 p2 p1 m3 r1 m1 r1 m2 r1 p3 r2 m1 p2 p3';

test.each([
  ['Firefox', launchFirefox],
  ['WebKit', launchWebKit],
])('%s punches, pastes, solves, draws, shares and reloads', { timeout: 300_000 }, async (_, launch) => {
  const server = await startServer();
  onTestFinished(() => void server.stop());
  const { browser, pollValue, pollText, getValue, clickControls } = await openBrowser(launch);
  const expectCardText = () => pollValue(() => getValue('Card as text'));

  await browser.goto(server.url);
  await clickControls('M1', 'M3');
  await browser.type('m3');
  await pollText().toContain('Goal in 3 slots! That took 3 steps. No card is shorter.');

  await clickControls('Next maze', 'Card as text');
  await browser.type(STORAGE_ROOM);
  await expectCardText().toBe(STORAGE_ROOM);
  const { visibleHeight, contentHeight } = await browser.evaluate(() => {
    const { clientHeight, scrollHeight } = document.querySelector('textarea');
    return { visibleHeight: clientHeight, contentHeight: scrollHeight };
  });
  expect(contentHeight, 'the text takes two lines').toBeGreaterThan(50);
  expect(visibleHeight).toBe(contentHeight);
  await browser.pressShortcut('a');
  await browser.pressShortcut('c');
  await clickControls('5 The Storage Room');
  await expectCardText().toBe('');
  await browser.pressShortcut('v');
  await expectCardText().toBe(STORAGE_ROOM);
  await clickControls('Go to the end', 'Solve');
  await pollText().toContain('Goal in 20 slots!');
  await pollText().toContain('Proved shortest: 20 slots.');

  await clickControls('Edit', 'New');
  await pollText().toContain('Proved shortest: 1 slot.');
  await browser.drag(
    await browser.evaluate(toScreenPoint, [0.5, 4.5]),
    await browser.evaluate(toScreenPoint, [9.5, 4.5]),
  );
  await pollText().toContain('Proved unsolvable.');
  await browser.reload();
  await pollText().toContain('Proved unsolvable.');

  await clickControls('Play', 'R2', 'Share');
  await pollValue(() => getValue('Link')).toContain('#v1.');
  const link = await getValue('Link');
  await browser.evaluate(() => localStorage.clear());
  await browser.goto('about:blank');
  await browser.goto(link);
  await expectCardText().toBe('R2');
  await clickControls('Solve');
  await pollText().toContain('Proved unsolvable.');
  await clickControls('Ant');
  await pollText().toContain('9,977');
});
