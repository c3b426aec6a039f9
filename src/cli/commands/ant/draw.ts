import type { Argv } from 'yargs';
import { Ant } from '../../../ant/ant.js';
import { findHighway, type Highway } from '../../../ant/highway.js';
import { type AntImage, computeDefaultMoves, renderAntFrames } from '../../../ant/image.js';
import { generatePathCsv } from '../../../ant/path-csv.js';
import { assertClassicRule, formatAntRle } from '../../../ant/rle.js';
import { type AntStart, parseRule } from '../../../ant/start.js';
import { formatCount, formatInteger } from '../../../common/counts.js';
import { InputError } from '../../../common/input-error.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { writeAtomically, writeChunks } from '../../../node/files/files.js';
import { encodeGif, encodePng, inferFileFormat } from '../../../node/images/encode.js';
import { Budget } from '../../../search/budget.js';
import { defineIntFlag, defineTextFlag, isJsonOutput } from '../../command.js';
import { ProgressBar } from '../../progress-bar.js';
import { escapeControls, printJson, printLines } from '../../terminal.js';
import { antFlags, createMovesFlag, formatSquare, readAntStart } from './flags.js';

const FORMATS = ['png', 'gif', 'rle', 'csv'] as const;
type Format = (typeof FORMATS)[number];

const MAX_MOVES = 10_000_000_000;
const MAX_PATH_MOVES = 10_000_000;
/** Without --moves: the move limit of the highway search, and the moves to draw if it finds none. */
const MAX_SEARCH_MOVES = 100_000_000;
const MOVES_WITHOUT_HIGHWAY = 1_000_000;
/** A highway that starts in an image's last moves is proved only after them. */
const LOOKAHEAD_MOVES = 100_000;
const FRAME_MS = 80;
const LAST_FRAME_MS = 2500;
/** A pixel of an animation is held as a frame, as a page, and in the joined pages. */
const GIF_BYTES_PER_PIXEL = 9;

export function registerDraw(parser: Argv): void {
  parser.command(
    'draw',
    'Write a picture, an animation, a Golly pattern or the path as CSV',
    (command) =>
      command.options({
        output: { ...defineTextFlag('A .png, .gif, .rle or .csv file'), alias: 'o', demandOption: true },
        moves: createMovesFlag(
          'moves',
          'How many moves to show. By default, enough for the highway',
          MAX_MOVES,
        ),
        size: {
          ...defineIntFlag('size', 'About how many pixels on the longer side', 16, 8192),
          default: '800',
        },
        frames: { ...defineIntFlag('frames', 'Frames in a GIF', 2, 1000), default: '60' },
        ...antFlags,
      }),
    async (args) => {
      const { output: file, timeLimit, memoryLimit } = args;
      const format = inferFileFormat(file, FORMATS);
      if (format === 'rle') assertClassicRule(parseRule(args.rule));
      if (format === 'csv' && Number(args.moves) > MAX_PATH_MOVES)
        throw new InputError(`a path can have at most ${formatInteger(MAX_PATH_MOVES)} moves`);
      declareOutput(file);

      const bar = new ProgressBar(timeLimit);
      const budget = new Budget({ timeLimit, memoryLimit, onProgress: () => bar.update('drawing') });
      const drawing = writeDrawing(readAntStart(args), format, args, budget);
      const { moves, highway } = await drawing.finally(() => bar.clear());

      const marked = highway?.direction && highway.onset <= moves ? highway : null;
      if (isJsonOutput(args)) return printJson({ file, moves, onset: marked?.onset ?? null });
      printLines(`Wrote ${escapeControls(file)}: the ant after ${formatCount(moves, 'move')}.`);
      if (marked)
        printLines(
          `The red ring is the highway's start: move ${formatInteger(marked.onset)}, at ${formatSquare([marked.x, marked.y])}.`,
        );
    },
  );
}

async function writeDrawing(
  start: AntStart,
  format: Format,
  options: Readonly<{ output: string; moves?: number; size: number; frames: number }>,
  budget: Budget,
): Promise<{ moves: number; highway?: Highway }> {
  const hasMarkers = format === 'png' || format === 'gif';
  const defaultMaxMoves = format === 'csv' ? MOVES_WITHOUT_HIGHWAY : MAX_SEARCH_MOVES;
  const maxMoves =
    options.moves === undefined ? defaultMaxMoves : hasMarkers ? options.moves + LOOKAHEAD_MOVES : 0;
  const { result } = findHighway(start, maxMoves, budget);
  const highway = result.status === 'proved' ? result : undefined;
  const moves = options.moves ?? (highway ? computeDefaultMoves(highway) : MOVES_WITHOUT_HIGHWAY);
  if (format === 'csv') await writeChunks(options.output, generatePathCsv(new Ant(start, budget), moves));
  else if (format === 'rle') {
    const ant = new Ant(start, budget);
    ant.run(moves);
    writeAtomically(options.output, formatAntRle(ant));
  } else {
    const intervalCount = format === 'gif' ? Math.min(options.frames - 1, moves) : 0;
    const moveCounts = Array.from({ length: intervalCount }, (_, i) =>
      Math.round((moves * i) / intervalCount),
    );
    const frames: AntImage[] = [];
    const renderOptions = { size: options.size, highway };
    for (const frame of renderAntFrames(start, [...moveCounts, moves], renderOptions, budget)) {
      if (format === 'gif') budget.allocator.charge(frame.width * frame.height * GIF_BYTES_PER_PIXEL);
      frames.push(frame);
    }
    const delaysMs = [...moveCounts.map(() => FRAME_MS), LAST_FRAME_MS];
    const bytes = format === 'png' ? await encodePng(frames[0]) : await encodeGif(frames, delaysMs);
    writeAtomically(options.output, bytes);
  }
  return { moves, highway };
}
