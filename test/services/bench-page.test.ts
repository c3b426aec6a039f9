// The report of zoe bench in a real browser.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../support/cli.js';

const { prepareFile } = createTempDirectory();

test('the page draws its three plots from the rows, with no network', async () => {
  const flags = ['--nesting', '1', '--samples', '1', '--html', prepareFile('report.html'), '--json'];
  const rows = runZoe(['bench', 'lefty-lucy', 'late-repeat', ...flags]).json;
  const listExpansions = (heuristic: string | null) =>
    rows.filter((row) => row.heuristic === heuristic).map((row) => row.expanded);

  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    const events = [];
    page.on('pageerror', (error) => events.push(error.message));
    page.on('request', (request) => events.push(request.url()));
    const url = pathToFileURL(prepareFile('report.html')).href;
    await page.goto(url);
    const readTitles = (id: string) => page.locator(`#${id} path > title`).allTextContents();

    expect((await readTitles('expansions')).slice(0, 2)).toEqual([
      `bfs on lefty-lucy: ${listExpansions(null)[0]}`,
      `bfs on late-repeat: ${listExpansions(null)[1]}`,
    ]);
    expect(await page.locator('#solved').textContent()).toContain('bfs (2)');
    await page.getByRole('checkbox', { name: 'bfs' }).uncheck();
    expect(await page.locator('#solved').textContent()).not.toContain('bfs');

    await page.getByLabel(/^Second/).selectOption('astar pattern');
    await page.getByLabel(/^Measure/).selectOption('ms');
    expect(await readTitles('versus')).toEqual(['lefty-lucy', 'late-repeat']);
    const download = page.waitForEvent('download');
    await page.locator('#versus').getByText('Save as SVG').click();
    expect(readFileSync(await (await download).path(), 'utf8')).toContain('astar pattern: milliseconds');
    expect(events).toEqual([url]);
  } finally {
    await browser.close();
  }
});
