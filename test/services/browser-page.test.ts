import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { expect, onTestFinished, test } from 'vitest';
import { createTempDirectory, ROOT, runZoe } from '../support/cli.js';
import { startServer } from '../support/serve.js';
import { setUpSimulator } from '../support/simulator.js';

const openApp = setUpSimulator();
const { directory, prepareFile } = createTempDirectory();

test.each([
  [320, 'dark'],
  [1280, 'light'],
] as const)('at %i pixels, %s, nothing overflows and axe finds no violation', async (width, colorScheme) => {
  const { page, selectTab, selectMaze, cardText, clickButtons, pollStatus } = await openApp('', {
    viewport: { width, height: 800 },
    colorScheme,
  });
  await page.evaluate(axe.source);
  const checkAccessibility = async () => {
    const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual(
      [],
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  };
  await selectMaze('Blue’s Moves');
  await cardText.fill('M1 R1 P2');
  await clickButtons('Go to the end', 'Hint', 'Solve');
  await page.getByText('Rules and keys').click();
  await pollStatus('Search').toContain('Proved');
  await checkAccessibility();
  await cardText.fill(`R1 R1 R2${' P3'.repeat(21)}`);
  await clickButtons('Go to the end');
  await checkAccessibility();
  await clickButtons('Share');
  await page.getByRole('dialog').waitFor();
  await checkAccessibility();
  await clickButtons('Close');
  for (const [name, statusName] of [
    ['Edit', 'Search'],
    ['Ant', 'Highway'],
    ['Dungeon', 'Plan'],
  ]) {
    await selectTab(name);
    await pollStatus(statusName).toContain('Proved');
    await checkAccessibility();
  }
});

test('the exported files work from a directory, including the workers', async () => {
  expect(runZoe(['serve', '--export', prepareFile('any path/zoe')]).code).toBe(0);
  const { selectTab, clickButtons, pollStatus } = await openApp(
    pathToFileURL(prepareFile('any path/zoe/index.html')).href,
  );
  await clickButtons('Solve');
  await pollStatus('Search').toContain('Proved shortest: 3 slots.');
  await selectTab('Ant');
  await pollStatus('Highway').toContain('9,977');
});

test('the packed package serves the page', async () => {
  // Packing a copy with no scripts leaves dist alone, which other tests are using.
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const entry of manifest.files)
    cpSync(join(ROOT, entry), prepareFile(`source/${entry}`), { recursive: true });
  prepareFile('source/package.json', JSON.stringify({ ...manifest, scripts: {} }));
  const tarball = execFileSync('npm', ['pack', '--silent', './source'], {
    cwd: directory,
    encoding: 'utf8',
  }).trim();
  execFileSync('tar', ['-xzf', tarball], { cwd: directory });

  const server = await startServer(prepareFile('package/dist/zoe.cjs'));
  onTestFinished(server.stop);
  const { clickButtons, pollStatus } = await openApp(server.url);
  await clickButtons('Solve');
  await pollStatus('Search').toContain('Proved shortest: 3 slots.');
});
