// The state table past the size limit of a Map, and --memory-limit beside the real process.
import { join } from 'node:path';
import { bfs } from 'zoe';
import { TEMP_DIRECTORY, timeZoe } from '../support/measure.js';
import { formatNumber, printTargets, type Target } from '../support/report.js';

const MAP_LIMIT = 2 ** 24;
/** Arrays that a table has outgrown count until V8 collects them. */
const MAX_OVERSHOOT = 1.25;

/** Every state leads to the next and back to an earlier one, which the table must recognise. */
function fillLargeTable(): Target {
  const stateCount = 20_000_000;
  const { status, stats } = bfs(
    {
      width: 1,
      start: [0],
      unitCosts: true,
      isGoal: () => false,
      expand(state, successors) {
        successors.state[0] = (state[0] + 1) % stateCount;
        successors.add(0);
        successors.state[0] = state[0] >> 1;
        successors.add(1);
      },
    },
    { memoryLimit: 1024 },
  );
  const measured = `${formatNumber(stats.expanded)} in ${formatNumber(stats.ms / 1000)} s and ${formatNumber(stats.bytes / 2 ** 20)} MB`;
  return [
    'States in one table',
    `over ${formatNumber(MAP_LIMIT)}`,
    measured,
    status === 'unsolvable' && stats.expanded === stateCount,
  ];
}

export function run(): void {
  const idleMegabytes = timeZoe(['solve', 'move-move-move', '--nesting', '0']).megabytes;
  const jobs = {
    BFS: ['solve', '--algorithm', 'bfs'],
    'A*': ['solve', '--heuristic', 'blind'],
    compile: ['compile', '-o', join(TEMP_DIRECTORY, 'never.zoeg')],
  };
  const limited = Object.entries(jobs).flatMap(([name, job]) =>
    [64, 512].map((limit): Target => {
      const { stdout, megabytes } = timeZoe([
        ...job,
        'vault',
        '--nesting',
        '4',
        '--memory-limit',
        `${limit}`,
        '--time-limit',
        '300',
        '--json',
      ]);
      const isMet =
        JSON.parse(stdout).stoppedBy === 'memory' && megabytes - idleMegabytes <= MAX_OVERSHOOT * limit;
      return [
        `${name} with --memory-limit ${limit}`,
        `at most ${MAX_OVERSHOOT * limit} MB`,
        `${formatNumber(megabytes - idleMegabytes)} MB`,
        isMet,
      ];
    }),
  );
  console.log(
    `Memory is the peak of the process, less the ${formatNumber(idleMegabytes)} MB of one with nothing to do.`,
  );
  printTargets([fillLargeTable(), ...limited]);
}
