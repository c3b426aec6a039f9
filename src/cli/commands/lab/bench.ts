import type { Argv } from 'yargs';
import { listBuiltInHeuristics } from '../../../robot/lab/suite.js';
import { DEFAULT_NESTING } from '../../../robot/nested/compile-maze.js';
import { ALGORITHMS } from '../../../search/algorithms.js';
import { CHECK_MODES } from '../../../search/lab/suite.js';
import {
  defineChoiceFlag,
  defineIntFlag,
  defineLimitFlags,
  definePositiveFlag,
  defineTextFlag,
  type Flag,
} from '../../command.js';
import { SOURCE_FLAGS } from './sources.js';

const MAX_JOBS = 256;

/** Returns a variant of `flag` that may be repeated, and yields its distinct values. */
function makeRepeatable<T>(flag: Flag<T>): Flag<T[]> {
  const coerce = (values: string | string[]): T[] => [...new Set([values].flat().map(flag.coerce))];
  return { ...flag, describe: `${flag.describe}. Repeat it for more`, coerce };
}

const [nestedNames, unlimitedNames] = [DEFAULT_NESTING, null].map((nesting) =>
  listBuiltInHeuristics(nesting).join(', '),
);

const flags = {
  algorithm: makeRepeatable(
    defineChoiceFlag('algorithm', 'In place of bfs and astar', [...ALGORITHMS, 'exact'] as const),
  ),
  heuristic: makeRepeatable(
    defineTextFlag(
      `In place of all: a name, or 'max(a,b)'. Mazes take your own ./file.mjs, or ${nestedNames}; with --nesting any, ${unlimitedNames}`,
    ),
  ),
  weight: makeRepeatable(definePositiveFlag('weight', 'Run weighted A* with this weight')),
  instance: makeRepeatable(defineTextFlag('Only the instance of this name, in which * is any text')),
  check: defineChoiceFlag(
    'check',
    'How to check the heuristics. auto is exact where the space fits',
    CHECK_MODES,
  ),
  samples: defineIntFlag(
    'samples',
    'Time each run this often, rather than as often as fits in 10 s an instance',
    1,
    10_000,
  ),
  jobs: defineIntFlag('jobs', 'Make this many runs at once, each with the whole memory limit', 1, MAX_JOBS),
  results: defineTextFlag(
    'Add each run to this .jsonl file, and skip those that it has. With no sources, report on it',
  ),
  ...defineLimitFlags(10),
  'max-expanded': defineIntFlag(
    'max-expanded',
    'Stop a run once it has expanded this many states',
    1,
    Number.MAX_SAFE_INTEGER,
  ),
};

const reportFlags = {
  baseline: defineTextFlag("The run that ratios are taken against, such as 'astar blind'. BFS by default"),
  csv: defineTextFlag('Write the rows to this file'),
  html: defineTextFlag('Write a page with plots to this file'),
  svg: defineTextFlag('Write the plots into this directory'),
  latex: defineTextFlag('Write the summary to this file, as a LaTeX table'),
};

const SOURCES_DESCRIPTION =
  'Mazes, modules of your own state spaces in JavaScript or TypeScript, ant, dungeon, or .jsonl results';

export function registerCommand(parser: Argv): void {
  const { maze, ant, dungeon } = SOURCE_FLAGS;
  parser.command(
    'bench [sources..]',
    'Compare algorithms and heuristics on any state space, and check the heuristics',
    (command) =>
      command
        .positional('sources', { type: 'string', array: true, describe: SOURCES_DESCRIPTION })
        .options({ ...flags, ...reportFlags, ...maze, ...ant, ...dungeon })
        .group(Object.keys(reportFlags), 'Reports:')
        .group(Object.keys(maze), 'For mazes:')
        .group(Object.keys(ant), 'For ant:')
        .group(Object.keys(dungeon), 'For dungeon:'),
    async (args) => (await import('./run.js')).runBench(args),
  );
}
