// Printed cards: how many synthetic photos are read, how long a large one and a copier's pile take, and grading in bulk.
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import sharp from 'sharp';
import { loadMaze, type ScannedCard, solve } from 'zoe';
import { createSeededRandom } from '../../src/common/seeded-random.js';
import { createCode } from '../../src/event/punchcard/code.js';
import { buildScannedPdf, buildVectorBatch } from '../../test/event/punchcard/batch.js';
import { generateScene, renderPhoto } from '../../test/event/punchcard/camera.js';
import { createColourTrial, MARK_STYLES } from '../../test/event/punchcard/colour-trials.js';
import { generateCard, Paper, sampleUniform, toCardBits } from '../../test/event/punchcard/paper.js';
import {
  BAD_MARKS,
  createDefectTrial,
  createTeamTrial,
  createValidTrial,
  OCCLUSIONS,
} from '../../test/event/punchcard/trials.js';
import { computeMedian, PROGRAM, TEMP_DIRECTORY, timeProcess, timeZoe } from '../support/measure.js';

export const REQUIRED_PROGRAMS = ['pdftoppm'];

/** Far from the seeds of the tests. */
const FIRST_SEED = 10_000;
const PHOTOS_PER_PROCESS = 50;
const DEFAULT_PHOTOS = 40;
const DEFAULT_PAGES = 10;
const TEXT_CARDS = 10_000;

interface Trial {
  /** Null if no reading at all would be right. */
  readonly card: readonly string[] | null;
  /** On layout 2. */
  readonly owner?: Parameters<typeof createCode>[0];
  readonly photo: Uint8Array;
}

function printResult(measure: string, result: string, isCorrect: boolean): void {
  console.log(`${measure.padEnd(48)} ${result}${isCorrect ? '' : '  WRONG'}`);
  if (!isCorrect) process.exitCode = 1;
}

const PARTS: Record<string, (count?: number) => Promise<void>> = {
  speed: async () => {
    await timeLargePhoto();
    await timeTextCards();
  },
  pile: timePile,
  layout2: readLayout2,
  layout1: readLayout1,
  colour: readColours,
};

/** `npm run bench -- cards [PART]... [COUNT]`, where the count is of photos, or of the pile's pages. */
export async function run(args: string[]): Promise<void> {
  const count = args.map(Number).find(Number.isInteger);
  const partNames = args.filter((arg) => arg in PARTS);
  for (const part of partNames.length > 0 ? partNames : Object.keys(PARTS)) await PARTS[part](count);
}

async function readLayout2(count = DEFAULT_PHOTOS): Promise<void> {
  const accidents = Object.values(OCCLUSIONS);
  await scanPhotos(count, 'of layout 2', (seed) => createTeamTrial(seed));
  await scanPhotos(count / 5, 'with glare or a cover on the code', (seed) =>
    createTeamTrial(seed, undefined, accidents[seed % accidents.length]),
  );
}

async function readLayout1(count = DEFAULT_PHOTOS): Promise<void> {
  const defects = Object.keys({ ...BAD_MARKS, ...OCCLUSIONS });
  await scanPhotos(count, 'of layout 1', (seed) => createValidTrial(seed));
  await scanPhotos(count / 10, 'of 640 × 480 pixels', (seed) => createValidTrial(seed, 640));
  await scanPhotos(count / 25, 'of 12 megapixels', (seed) => createValidTrial(seed, 4032));
  await scanPhotos(count / 5, 'with a bad mark, glare or a cover', (seed) =>
    createDefectTrial(seed, defects[seed % defects.length]),
  );
}

async function readColours(count = DEFAULT_PHOTOS): Promise<void> {
  for (const style of MARK_STYLES)
    await scanPhotos(count / MARK_STYLES.length, `in coloured light: ${style}`, (seed) =>
      createColourTrial(seed, style),
    );
}

/**
 * A photo is read if it gives one row, with its card. It is misread if any row has another card, or a code
 * with another team, maze, event or slots. One batch is scanned by the program while the next is made.
 */
async function scanPhotos(
  sampleSize: number,
  kind: string,
  createTrial: (seed: number) => Promise<Trial>,
): Promise<void> {
  const count = Math.ceil(sampleSize);
  let readCount = 0;
  let misreadCount = 0;
  const scanBatch = async (files: string[], trials: Trial[]): Promise<void> => {
    const stdout = await new Promise<string>((resolve) =>
      execFile(process.execPath, [PROGRAM, 'scan', '--json', ...files], (_, output) => resolve(output)),
    );
    const allRows: (ScannedCard & { file: string })[] = JSON.parse(stdout);
    for (const [i, { card, owner }] of trials.entries()) {
      const rows = allRows.filter(({ file }) => file === files[i]);
      const isMisread = (row: ScannedCard): boolean =>
        (row.card !== null && !isDeepStrictEqual(row.card, card)) ||
        (row.code !== null &&
          !(owner && row.team === owner.team && isDeepStrictEqual(row.code, createCode(owner))));
      if (rows.some(isMisread)) misreadCount++;
      else if (rows.length === 1 && rows[0].card) readCount++;
      rmSync(files[i]);
    }
  };
  const batches: Promise<void>[] = [];
  for (let from = 0; from < count; from += PHOTOS_PER_PROCESS) {
    const files: string[] = [];
    const trials: Trial[] = [];
    for (let i = from; i < Math.min(count, from + PHOTOS_PER_PROCESS); i++) {
      const trial = await createTrial(FIRST_SEED + i);
      files.push(join(TEMP_DIRECTORY, `photo-${i}`));
      trials.push(trial);
      writeFileSync(join(TEMP_DIRECTORY, `photo-${i}`), trial.photo);
    }
    await batches.at(-2);
    batches.push(scanBatch(files, trials));
  }
  await Promise.all(batches);
  printResult(
    `${count} photos ${kind}`,
    `${readCount} read, ${count - readCount - misreadCount} refused, ${misreadCount} misread`,
    misreadCount === 0,
  );
}

async function timeLargePhoto(): Promise<void> {
  const random = createSeededRandom(FIRST_SEED);
  const card = generateCard(random);
  const scene = generateScene(random, new Paper().markHoles(toCardBits(card), 'pen', random), 4032);
  const file = join(TEMP_DIRECTORY, 'large.jpg');
  writeFileSync(
    file,
    await renderPhoto(
      { ...scene, blur: 2, shake: 0, noise: 4, format: 'jpeg', quality: 92, orientation: 6 },
      random,
    ),
  );
  const runs = Array.from({ length: 5 }, () => timeZoe(['scan', file, '--json']));
  const ms = computeMedian(runs.map(({ ms }) => ms));
  const isCorrect = runs.every(({ stdout }) => JSON.parse(stdout)[0].card?.join() === card.join());
  const decode = `require('sharp')(process.argv[1]).autoOrient().raw().toBuffer()`;
  const peerMs = computeMedian(runs.map(() => timeProcess(process.execPath, ['-e', decode, file]).ms));
  const result = `${(ms / 1000).toFixed(2)} s, ${runs[0].megabytes.toFixed(0)} MB, ${(peerMs / ms).toFixed(2)} times as fast as a bare decode`;
  printResult('12-megapixel JPEG, whole process', result, isCorrect);
}

/** The copier's pages are grey JPEGs of 300 dots an inch, each a little askew. */
async function timePile(pages = DEFAULT_PAGES): Promise<void> {
  const { cards, pdf } = await buildVectorBatch(4 * pages, FIRST_SEED);
  const [file, directory] = [join(TEMP_DIRECTORY, 'pile.pdf'), join(TEMP_DIRECTORY, 'pages')];
  mkdirSync(directory);
  execFileSync('pdftoppm', ['-tiff', '-gray', '-r', '300', '-', join(directory, 'page')], { input: pdf });
  const random = createSeededRandom(FIRST_SEED);
  const scans: Uint8Array[] = [];
  for (const name of readdirSync(directory).sort()) {
    const page = sharp(join(directory, name)).rotate(sampleUniform(random, -2, 2), { background: 'white' });
    scans.push(await page.linear(0.85, 20).toColourspace('b-w').jpeg().toBuffer());
  }
  for (const [kind, bytes] of [
    ['drawn', pdf],
    ['scanned', await buildScannedPdf(scans)],
  ] as const) {
    writeFileSync(file, bytes);
    const { ms, stdout } = timeZoe(['scan', file, '--json']);
    const peerMs = timeProcess('pdftoppm', ['-gray', file, join(directory, 'peer')]).ms;
    const found = JSON.parse(stdout).map(({ card, team, page, position }: ScannedCard) => ({
      card,
      team,
      page,
      position,
    }));
    const isCorrect = isDeepStrictEqual(found, cards);
    const result = `${(ms / 1000).toFixed(1)} s, ${(peerMs / ms).toFixed(2)} times as fast as pdftoppm`;
    printResult(`PDF of ${pages} ${kind} pages, ${cards.length} cards`, result, isCorrect);
  }
}

/** One card in ten reaches the goal. On `vault` the search for the optimum runs until its time limit. */
async function timeTextCards(): Promise<void> {
  for (const maze of ['storage-room', 'vault']) {
    const random = createSeededRandom(FIRST_SEED);
    const { card: winner } = await solve(loadMaze(maze), { timeLimit: 2 });
    const directory = join(TEMP_DIRECTORY, maze);
    mkdirSync(directory);
    for (let i = 0; i < TEXT_CARDS; i++) {
      const start = winner?.slice(0, i % 10 === 0 ? undefined : sampleUniform(random, 3, 10)) ?? [];
      writeFileSync(
        join(directory, `team ${i}.card`),
        [...start, ...generateCard(random)].slice(0, 24).join(' '),
      );
    }
    const outputs = ['csv', 'html'].flatMap((format) => ['-o', join(TEMP_DIRECTORY, `results.${format}`)]);
    const runs = Array.from({ length: 3 }, () => timeZoe(['verify', maze, directory, '--json', ...outputs]));
    const rows: { outcome: string; optimum: number | null }[] = JSON.parse(runs[0].stdout);
    const gradedCount = rows.filter(({ outcome }) => outcome !== 'unreadable').length;
    const ms = computeMedian(runs.map(({ ms }) => ms));
    const result = `${(ms / 1000).toFixed(2)} s, optimum ${rows[0].optimum === null ? 'not proved' : 'proved'}`;
    printResult(`${gradedCount} text cards on ${maze}`, result, gradedCount === TEXT_CARDS);
  }
}
