import { describe, expect, test } from 'vitest';
import { loadMaze, parseCard, parseMaze, solveSync, verify } from 'zoe';
import { createTempDirectory, runZoe } from '../support/cli.js';
import { setUpSimulator } from '../support/simulator.js';

/** Generated so that its route is long and has few repeats. */
const WINDING_MAZE = `
>Y.##..#B.Y###.#Y.B.B#.Y
#.YB#YB...Y#BB##.#Y....B
#.YYB.#Y..#BYY#..BBBYGB#
.#BBY.##YBY##...Y.Y#YYBY
#..B##....Y##YB.#YB.###.
Y.B#B#Y#.##BB##...B.##.Y
B.Y..Y##..Y.#..#BBY#.B.#
..#Y#####...#BB..B...Y#Y
##B...###Y.YY#.Y###Y#BB.
Y#YY.##Y#B.....#.BY..#.#
.#B.B.BB.B...Y##.Y#Y.Y.#
#B.....B.#..Y.Y####.Y###
`.trim();

const { prepareFile } = createTempDirectory();

describe('with no WebAssembly memory limit', () => {
  const openApp = setUpSimulator();

  test('the storage room is proved with no cross-origin isolation', async () => {
    const { page, selectMaze, clickButtons, pollStatus } = await openApp();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
    await selectMaze('The Storage Room');
    await clickButtons('Solve');
    await pollStatus('Search').toBe('Proved shortest: 20 slots. No shorter card exists.');
    await clickButtons('Use this card', 'Go to the end');
    await pollStatus('Run').toContain('Goal in 20 slots!');
  });

  test('at 1280 by 800 a proof comes into view, with a certificate that the checker accepts', async () => {
    const { page, selectMaze, clickButtons, pollStatus, getButton, saveFile } = await openApp('', {
      viewport: { width: 1280, height: 800 },
    });
    await selectMaze('The Storage Room');
    expect(await getButton('Certificate').count()).toBe(0);
    await clickButtons('Solve');
    await pollStatus('Search').toContain('Proved');
    for (const selector of ['.search', '.board']) {
      const { y, height } = await page.locator(selector).boundingBox();
      expect([y >= 0, y + height <= 800], selector).toEqual([true, true]);
    }
    const { name, text } = await saveFile('Certificate');
    const checkResult = runZoe(['check', 'storage-room', prepareFile(name, text), '--json']);
    expect(checkResult.json).toMatchObject({ valid: true, lowerBound: 20, length: 20 });
  });

  test('where no card fits the slots, the page says so and shows a longer one', async () => {
    const { page, openFile, pollStatus } = await openApp('#edit');
    await openFile('Open', 'long.maze', WINDING_MAZE);
    await pollStatus('Search').toContain('Proved unsolvable. No card of up to 24 slots');
    await page.getByText('A longer card wins').click();
    const card = parseCard(await page.locator('.search details[open] code').innerText());
    expect([card.length > 24, verify(parseMaze(WINDING_MAZE), card, { slots: 255 }).outcome]).toEqual([
      true,
      'goal',
    ]);
  });

  test('a proof that runs out of time resumes after Solve, and its certificate is accepted', async () => {
    const { page, selectMaze, cardText, clickButtons, pollStatus, saveFile } = await openApp();
    // A winning card starts a background search. This time limit is too short on any machine.
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function ({ name, request }) {
        const timeLimit = request.timeLimit === Infinity ? Infinity : 0.05;
        this.addEventListener('message', ({ data }) =>
          Object.assign(window, { firstResult: window.firstResult ?? data.result }),
        );
        postMessage.call(this, { name, request: { ...request, timeLimit } });
      };
    });
    await selectMaze('Archive');
    await cardText.fill(solveSync(loadMaze('archive')).card.join(' '));
    await expect.poll(() => page.evaluate('window.firstResult?.stoppedBy'), { timeout: 60_000 }).toBe('time');
    await clickButtons('Solve');
    await pollStatus('Search').toContain('Proved shortest: 18 slots.');
    const { name, text } = await saveFile('Certificate');
    expect(runZoe(['check', 'archive', prepareFile(name, text), '--json']).json).toMatchObject({
      valid: true,
      lowerBound: 18,
    });
  });

  test('a search resumes from its card and bound after Stop, another maze and another tab', async () => {
    const { page, selectTab, selectMaze, clickButtons, pollStatus, cardText } = await openApp();
    // Every bound and card length that the page shows, so that even a brief regression is recorded.
    await page.evaluate(() => {
      const samples = [];
      Object.assign(window, { samples });
      new MutationObserver(() => {
        for (const figures of document.querySelectorAll('.figures')) {
          const [bound, , best] = [...figures.querySelectorAll('dd')].map((dd) => Number(dd.textContent));
          samples.push({ bound, best: best || 99 });
        }
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    const readStateCount = () => page.locator('.figures:visible dd').nth(1).innerText();
    const expectProgress = async () => {
      await pollStatus('Search').toContain('Searching…');
      const before = await readStateCount();
      await expect.poll(readStateCount, { timeout: 60_000 }).not.toBe(before);
    };

    await selectMaze('Bunker');
    await clickButtons('Solve');
    await pollStatus('Search').toMatch(
      /^Searching… The best so far takes \d+, and none is shorter than ([7-9]|1\d)\./,
    );
    await clickButtons('R1', 'Stop');
    expect(await cardText.inputValue()).toBe('R1');
    await pollStatus('Search').toMatch(/^Stopped, not proved\. The best so far takes \d+/);
    await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0);
    const bestCard = parseCard(await page.locator('.answer code').innerText());
    expect(verify(loadMaze('bunker'), bestCard).outcome).toBe('goal');

    await clickButtons('Solve');
    await expectProgress();
    await selectMaze('Lefty Lucy');
    await page.getByRole('status', { name: 'Search' }).waitFor({ state: 'detached' });
    await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0);
    await selectMaze('Bunker');
    await expectProgress();
    await selectTab('Edit');
    await expectProgress();
    await clickButtons('Stop');

    const samples = await page.evaluate<{ bound: number; best: number }[]>('samples');
    const regressions = samples.filter(
      ({ bound, best }, i) => i > 0 && (bound < samples[i - 1].bound || best > samples[i - 1].best),
    );
    expect([samples.length > 5, regressions]).toEqual([true, []]);
  });
});

describe('on a device that refuses WebAssembly more than 16 MB', () => {
  const openApp = setUpSimulator('--js-flags=--wasm-max-mem-pages=256');

  test('a search and a hint succeed within that limit', async () => {
    const { page, selectMaze, clickButtons, pollStatus } = await openApp();
    await expect(page.evaluate(() => new WebAssembly.Memory({ initial: 1 }).grow(256))).rejects.toThrow();
    await selectMaze('Archive');
    await clickButtons('Solve');
    await pollStatus('Search').toContain('Proved shortest: 18 slots.');
    await selectMaze('The Storage Room');
    await clickButtons('Hint');
    await pollStatus('Hint').toContain('The goal is within reach.');
  });
});
