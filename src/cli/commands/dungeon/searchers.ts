import type { Argv } from 'yargs';
import { formatCount, formatInteger } from '../../../common/counts.js';
import { assertDrawable, createStrategyScene, describeMove } from '../../../dungeon/draw/scenes.js';
import { MAX_SEARCHED_VERTICES } from '../../../dungeon/graph/clearing-space.js';
import type { NumberName, SearchNumberBounds, SearchNumbers } from '../../../dungeon/graph/search-numbers.js';
import { computeSearchNumbers, MAX_EDGES } from '../../../dungeon/graph/search-numbers.js';
import type { Move } from '../../../dungeon/graph/strategy.js';
import { annotateErrors } from '../../../node/files/file-errors.js';
import {
  defineChoiceFlag,
  defineIntFlag,
  defineLimitFlags,
  isJsonOutput,
  toExitCode,
} from '../../command.js';
import { runWithLimits } from '../../progress-bar.js';
import { applyStyle, escapeControls, printLines } from '../../terminal.js';
import { graphArgument, headerFlag, loadGraph, multigraphFlag } from './graph.js';
import { createAtFlag, createImageWriter, framesFlag, imageOutputFlag, MAX_FRAMES } from './images.js';

const FRAMES_PER_MOVE = 5;
const MAX_MOVES = 10_000_000;

const TITLES: [NumberName, string][] = [
  ['edgeSearch', 'Edge search number'],
  ['nodeSearch', 'Node search number'],
  ['pathwidth', 'Pathwidth'],
  ['copNumber', 'Cop number'],
];

const STOP_MESSAGES = {
  time: 'the time limit was reached',
  memory: 'the memory limit was reached',
  cancelled: 'the search was cancelled',
  size: `a component with a cycle is searched only up to ${formatInteger(MAX_SEARCHED_VERTICES)} vertices`,
};

export function registerCommand(parser: Argv): void {
  parser.command(
    'searchers <graph>',
    "Find a graph's search numbers, pathwidth and cop number",
    (command) =>
      command.positional('graph', graphArgument).options({
        header: headerFlag,
        multigraph: multigraphFlag,
        'max-moves': {
          ...defineIntFlag('max-moves', 'The most moves to list of a strategy; --json has all', 0, MAX_MOVES),
          default: '200',
        },
        output: imageOutputFlag,
        game: defineChoiceFlag('game', 'The strategy to draw, edge by default', ['edge', 'node'] as const),
        frames: framesFlag,
        at: createAtFlag('Draw only the position after this many moves'),
        ...defineLimitFlags(),
      }),
    async (args) => {
      const { header, multigraph, output, game = 'edge' } = args;
      const writeImage = output === undefined ? null : createImageWriter(output, args.at);
      const { original, filtered } = loadGraph(args.graph, { maxEdges: MAX_EDGES, header, multigraph });
      if (writeImage) annotateErrors(args.graph, () => assertDrawable(filtered));
      const formatProgress = (bounds: SearchNumberBounds): string =>
        `edge ${formatRange(bounds, 'edgeSearch')}, node ${formatRange(bounds, 'nodeSearch')}, cops ${formatRange(bounds, 'copNumber')}`;
      const result = runWithLimits(args, formatProgress, (limits) =>
        computeSearchNumbers(original, { multigraph, ...limits }),
      );
      // Indented, a large tree's strategies would fill millions of lines.
      if (isJsonOutput(args)) printLines(JSON.stringify(result));
      else printLines(describeNumbers(result, args.maxMoves).join('\n'));
      process.exitCode = toExitCode(result.status);
      const moves = result[`${game}Strategy`];
      await writeImage?.(
        createStrategyScene(filtered, game, moves, result.bounds[`${game}Search`].upper),
        args.frames ?? Math.min(MAX_FRAMES, FRAMES_PER_MOVE * moves.length + 1),
      );
    },
  );
}

function formatRange(bounds: SearchNumberBounds, name: NumberName): string {
  const { lower, upper } = bounds[name];
  return lower === upper ? formatInteger(upper) : `${formatInteger(lower)} to ${formatInteger(upper)}`;
}

function describeNumbers(result: SearchNumbers, maxMoves: number): string[] {
  const { graph, bounds, stoppedBy } = result;
  const vertices = graph.vertices === 1 ? '1 vertex' : `${formatInteger(graph.vertices)} vertices`;
  const describeStrategy = (title: string, searchers: number, moves: Move<string>[]): string[] => {
    if (maxMoves === 0) return [];
    const lines = moves
      .slice(0, maxMoves)
      .map((move, i) => `${String(i + 1).padStart(5)}  ${describeMove(move, escapeControls)}`);
    if (moves.length > maxMoves)
      lines.push(`       … and ${formatInteger(moves.length - maxMoves)} more: see --max-moves or --json`);
    return ['', applyStyle('bold', `${title} with ${formatCount(searchers, 'searcher')}`), ...lines];
  };
  return [
    `${vertices}, ${formatCount(graph.edges, 'edge')}, ${formatCount(graph.components, 'component')}`,
    ...TITLES.map(([name, title]) => `${title.padEnd(20)}${formatRange(bounds, name)}`),
    stoppedBy
      ? `${applyStyle('yellow', 'unknown')}: a range gives bounds only, because ${STOP_MESSAGES[stoppedBy]}`
      : `${applyStyle('green', 'optimal')}: all four numbers are proved`,
    ...describeStrategy('Edge search', bounds.edgeSearch.upper, result.edgeStrategy),
    ...describeStrategy('Node search', bounds.nodeSearch.upper, result.nodeStrategy),
  ];
}
