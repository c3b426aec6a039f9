// What `event pack` prints, as Poppler reads it, and where its answer key goes.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { PDFDocument } from '@cantoo/pdf-lib';
import { describe, expect, test } from 'vitest';
import { scanCards } from 'zoe';
import { SETTINGS, writeSmallEvent } from '../event/directory/small-event.js';
import { createTempDirectory, runZoe } from '../support/cli.js';

const { prepareFile } = createTempDirectory();
const extractPdfText = (pdf: string) => execFileSync('pdftotext', [pdf, '-'], { encoding: 'utf8' });
const listPdfs = (directory: string) =>
  readdirSync(directory, { recursive: true })
    .filter((name) => name.endsWith('.pdf'))
    .sort();
const RELEASED_KEY = new URL('../event/punchcard/fixtures/key-0.1.pdf', import.meta.url);

function createEvent(name: string, settings = SETTINGS) {
  const directory = writeSmallEvent(prepareFile(name), { 'event.yaml': settings });
  const runCommand = (command: string, output: string, ...flags: string[]) =>
    runZoe(['event', command, directory, '-o', prepareFile(output), '--json', ...flags]);
  return { directory, runCommand };
}

describe('the answer key', () => {
  test('is not put in a site, by default or on request', () => {
    const { directory, runCommand } = createEvent('site-first');
    runCommand('site', 'first');
    mkdirSync(prepareFile('first/print'));
    expect(runCommand('pack', 'first/print/pack.pdf')).toMatchObject({
      code: 0,
      json: { key: `${directory}/pack-key.pdf` },
    });
    expect(runCommand('pack', 'other.pdf', '--key', prepareFile('first/key.pdf'))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/site must not hold the answers/),
    });
    expect(listPdfs(prepareFile('first'))).toEqual(['print/pack.pdf']);
  });

  test('is moved out of a directory that becomes a site, whatever its name or release', () => {
    const { directory, runCommand } = createEvent('pack-first');
    mkdirSync(prepareFile('second/old'), { recursive: true });
    copyFileSync(RELEASED_KEY, prepareFile('second/old/answers.pdf'));
    runCommand('pack', 'second/pack.pdf');
    prepareFile('pack-first/pack-key.pdf', 'mine');
    expect(runCommand('site', 'second')).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/held the answers/),
    });
    expect(listPdfs(prepareFile('second'))).toEqual(['pack.pdf']);
    expect(listPdfs(directory)).toEqual(['answers.pdf', 'pack-key-2.pdf', 'pack-key.pdf']);
    expect(extractPdfText(`${directory}/pack-key-2.pdf`)).toContain('The optimum is 1');
  });

  test('replaces an earlier key, and another file only if that is named', async () => {
    const { runCommand } = createEvent('replace');
    copyFileSync(RELEASED_KEY, prepareFile('again-key.pdf'));
    expect(runCommand('pack', 'again.pdf').code).toBe(0);

    const quiz = await PDFDocument.create();
    quiz.setTitle('Answer key: my quiz');
    for (const content of [Buffer.from('notes'), Buffer.from(await quiz.save())]) {
      const key = prepareFile('own-key.pdf', content);
      expect(runCommand('pack', 'own.pdf')).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/did not write.*--key/),
      });
      expect([readFileSync(key).equals(content), existsSync(prepareFile('own.pdf'))]).toEqual([true, false]);
    }
    expect(runCommand('pack', 'own.pdf', '--key', prepareFile('own-key.pdf')).code).toBe(0);
  });
});

test('--maze prints only that maze, and a maze that is not scored says so', async () => {
  const { runCommand } = createEvent(
    'mazes',
    `${SETTINGS.replace('slots: 4', 'slots: 4, scored: false')}closes: 2031-03-14 16:00`,
  );
  expect(runCommand('pack', 'one.pdf', '--maze', 'round 2').json).toMatchObject({
    cards: 4,
    mazes: [{ name: 'Round 2' }],
  });
  expect(extractPdfText(prepareFile('one.pdf'))).toMatch(/each\s+scored\s+maze.*Round 2.*not scored/s);
  expect(extractPdfText(prepareFile('one.pdf')) + extractPdfText(prepareFile('one-key.pdf'))).not.toMatch(
    /Hall|Hand it in/,
  );
  const sheet = execFileSync('pdftoppm', ['-png', '-r', '100', '-f', '3', prepareFile('one.pdf')]);
  expect(await scanCards(sheet)).toMatchObject(Array(4).fill({ card: [], code: { slots: 4 } }));

  runCommand('pack', 'hall.pdf', '--maze', 'Hall', '--no-rules');
  expect(extractPdfText(prepareFile('hall.pdf'))).toMatch(
    /^Our day\s+Hall\s+Your card has 24 slots.\s+Hand it in by 2031-03-14 16:00/,
  );
  expect(runCommand('pack', 'none.pdf', '--maze', 'Cellar')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Cellar/),
  });
});

test('with no legend, the rules do not show the holes of any instruction', () => {
  const { runCommand } = createEvent('secrets');
  const printRulesPage = (...flags: string[]) => {
    runCommand('pack', 'rules.pdf', '--maze', 'Hall', ...flags);
    return extractPdfText(prepareFile('rules.pdf')).split('\f')[0];
  };
  expect(printRulesPage()).toMatch(/as below.*O2/s);
  expect(printRulesPage('--no-legend')).not.toMatch(/as below|O2/);
});
