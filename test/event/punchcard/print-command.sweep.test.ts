import { existsSync, readFileSync } from 'node:fs';
import { PDFDocument } from '@cantoo/pdf-lib';
import { expect, test } from 'vitest';
import { printCard, scanPhoto } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';

const { prepareFile } = createTempDirectory();

test('a blank card scans as an empty one', async () => {
  expect((await scanPhoto(await printCard(null, { format: 'png' }))).card).toEqual([]);
});

test.each([
  [[], 4, 1, [595, 842]],
  [['--paper', 'Letter', '--copies', '9'], 9, 3, [612, 792]],
])('a blank PDF with %j has %i cards on %i sheets', async (flags, copies, pages, size) => {
  expect(runZoe(['print', '-o', prepareFile('blank.pdf'), '--json', ...flags]).json).toMatchObject({
    copies,
    pages,
    layout: 1,
  });
  const pdf = await PDFDocument.load(readFileSync(prepareFile('blank.pdf')));
  expect(pdf.getPages().map((page) => [page.getWidth(), page.getHeight()].map(Math.round))).toEqual(
    Array(pages).fill(size),
  );
});

test('a team’s card has its names and only its slots, and the legend can be left off', () => {
  const printLabels = (...flags: string[]) => {
    const args = ['print', '--team', 'Owls & co', '--maze', 'final', '--slots', '13', ...flags];
    expect(runZoe([...args, '-o', prepareFile('team.svg'), '--json']).json).toMatchObject({ layout: 2 });
    return [...readFileSync(prepareFile('team.svg'), 'utf8').matchAll(/>([^<]+)<\/text>/g)].map(
      (match) => match[1],
    );
  };
  const defaultLabels = printLabels();
  expect(defaultLabels).toEqual(expect.arrayContaining(['Owls &#38; co', 'final', '13']));
  expect(defaultLabels).not.toContain('14');
  expect(defaultLabels.join()).toMatch(/move, 10 rotate/);
  expect(printLabels('--no-legend').join()).not.toMatch(/move|rotate|repeat|three/);
});

test('the card file is never the output', () => {
  const card = prepareFile('card.svg', 'M1');
  expect(runZoe(['print', card, '-o', card])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/overwrite/),
  });
  expect(readFileSync(card, 'utf8')).toBe('M1');
});

test.each([
  [
    'few.svg',
    [prepareFile('few.card', 'M1 M2 M3'), '--team', 'Owls', '--slots', '2'],
    /takes 3 slots.*has 2/,
  ],
  ['nobody.svg', ['--slots', '12'], /name the team/],
  ['blank.svg', ['--team', ' '], /cannot be a team's name/],
  ['script.pdf', ['--team', 'Owls \u0379'], /no font on this machine has/],
  ['long.svg', [prepareFile('long.card', 'M1 '.repeat(25))], /long\.card: the card takes 25 slots/],
  ['typo.svg', [prepareFile('typo.card', 'M1\nM7')], /typo\.card, line 2/],
  ['card.jpg', [], /must end in \.pdf or \.svg or \.png/],
  ['many.png', ['--copies', '2'], /print a PDF/],
])('%s is refused, and nothing is written', (name, args, message) => {
  expect(runZoe(['print', ...args, '-o', prepareFile(name)])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(prepareFile(name))).toBe(false);
});
