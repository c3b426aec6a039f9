import type { Argv } from 'yargs';
import { InputError } from '../../../common/input-error.js';
import {
  describeLocation,
  describeScan,
  EMPTY_SCAN,
  type ScannedCard,
} from '../../../event/punchcard/scan.js';
import { prepareAnnotationPaths, saveAnnotation } from '../../../node/event/annotation-files.js';
import { listSubmissions, PHOTO_NAME, type Submission } from '../../../node/event/card-files.js';
import { MAX_PHOTO_MEGABYTES, scanPages } from '../../../node/event/photos.js';
import { declareInput } from '../../../node/files/command-state.js';
import { readBytes } from '../../../node/files/files.js';
import { EXIT, isJsonOutput, reportInputError } from '../../command.js';
import { applyStyle, escapeControls, printJson, printLines, printWarning } from '../../terminal.js';

type ScanRow = { file: string; annotation?: string } & ScannedCard;

export function registerCommand(parser: Argv): void {
  parser.command(
    'scan <photos..>',
    'Read paper cards from photos and scans',
    (command) =>
      command
        .positional('photos', {
          type: 'string',
          array: true,
          demandOption: true,
          describe: 'JPEG, PNG, WebP, HEIC, TIFF or PDF files, or directories of them',
        })
        .option('annotate', {
          type: 'string',
          describe:
            'Save a picture of what was seen: to this .png file, into this directory, or with no value beside each photo',
          coerce: (value: string | string[]) => String([value].flat().at(-1)),
        }),
    async (args) => {
      const photos = listSubmissions(args.photos, (file) => PHOTO_NAME.test(file));
      for (const { file } of photos) declareInput(file);
      const annotations = args.annotate === undefined ? [] : prepareAnnotationPaths(photos, args.annotate);
      const rows: ScanRow[] = [];
      for (const [i, photo] of photos.entries()) {
        for await (const { row, source } of scanFile(photo, annotations[i])) {
          rows.push(row);
          if (!isJsonOutput(args)) printLines(`${escapeControls(source)}: ${describeRow(row)}`);
          if (row.problem === null) continue;
          process.exitCode = EXIT.badInput;
          // On a terminal, the row has already shown the problem.
          if (isJsonOutput(args) || !process.stdout.isTTY) printWarning(`${source}: ${row.problem}`);
        }
      }
      if (isJsonOutput(args)) printJson(rows);
    },
  );
}

async function* scanFile(
  { file, error }: Submission,
  annotationFile: string | undefined,
): AsyncGenerator<{ row: ScanRow; source: string }> {
  try {
    if (error) throw error;
    for await (const page of scanPages(readBytes(file, MAX_PHOTO_MEGABYTES))) {
      // A failure to save the annotation does not drop the page's rows.
      const annotation =
        annotationFile && (await saveAnnotation(annotationFile, page).catch(reportInputError));
      for (const card of page.cards) {
        const location = describeLocation(card, page.cards.length, page.pageCount);
        yield { row: { file, ...card, annotation }, source: location ? `${file}, ${location}` : file };
      }
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { row: { file, ...EMPTY_SCAN, problem: error.reason }, source: file };
  }
}

function describeRow(row: ScanRow): string {
  const { team, card, mirrored, annotation } = row;
  const scanText = card ? describeScan(row) : applyStyle('red', escapeControls(describeScan(row)));
  const notes = [mirrored && 'a mirror image', annotation && `see ${escapeControls(annotation)}`];
  const noteText = notes.filter(Boolean).join('; ');
  const prefix = team === null ? '' : `${escapeControls(team)}: `;
  return prefix + scanText + (noteText && applyStyle('dim', `  (${noteText})`));
}
