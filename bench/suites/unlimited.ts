// `zoe bench --nesting any` on four mazes, and two jobs against one. With `blind`, that runs to its limit too.
import assert from 'node:assert/strict';
import { PROGRAM, timeProcess } from '../support/measure.js';
import { formatNumber, printTable, printTargets, type Target } from '../support/report.js';

const OPTIMA = { mailroom: 12, atrium: 12, 'boiler-room': 13, switchback: 14 };
const MAZES = Object.keys(OPTIMA);

interface Row {
  readonly maze: keyof typeof OPTIMA;
  readonly heuristic: string | null;
  readonly status: string;
  readonly length: number | null;
  readonly expanded: number;
  readonly ms: number;
}

function runBench(...flags: string[]): { rows: Row[]; ms: number } {
  const common = ['--nesting', 'any', '--samples', '1', '--check', 'none', '--json'];
  const { stdout, stderr, code, ms } = timeProcess(process.execPath, [
    PROGRAM,
    'bench',
    ...MAZES,
    ...common,
    ...flags,
  ]);
  assert.equal(code, 0, stderr);
  return { rows: JSON.parse(stdout), ms };
}

/** Where `blind` stops at its time limit of 15 s, the ratio is a lower bound. */
function compareWithBlind(best: readonly Row[]): Target[] {
  return runBench(
    '--algorithm',
    'astar',
    '--heuristic',
    'blind',
    '--jobs',
    '2',
    '--time-limit',
    '15',
  ).rows.map(({ maze, status, expanded }, i) => {
    const ratio = expanded / best[i].expanded;
    const measured =
      status === 'optimal' ? `${formatNumber(ratio)}×` : `over ${formatNumber(ratio)}×, unfinished`;
    return [
      `${maze}: fewer expansions than blind`,
      '100× if it finishes',
      measured,
      status !== 'optimal' || ratio >= 100,
    ];
  });
}

/** Whole commands, of 24 runs each. A limit on expansions, unlike one on time, gives both the same work. */
function measureParallelSpeedup(): number {
  const heuristics = ['blind', 'gain', 'reach'].flatMap((name) => ['--heuristic', name]);
  const flags = [
    'cellar',
    'hangar',
    'vault',
    'warehouse',
    '--algorithm',
    'astar',
    ...heuristics,
    '--max-expanded',
    '40000',
  ];
  const [one, two] = ['1', '2'].map((jobs) => runBench(...flags, '--jobs', jobs));
  assert.deepEqual(
    two.rows.map(({ expanded }) => expanded),
    one.rows.map(({ expanded }) => expanded),
  );
  return one.ms / two.ms;
}

export function run([extra]: string[]): void {
  const { rows } = runBench(
    ...'--algorithm astar --algorithm exact --heuristic reach --heuristic fresh'.split(' '),
  );
  printTable(
    ['', 'length', 'expanded', 'ms'],
    rows.map(({ maze, heuristic, length, expanded, ms }) => [
      `${maze}, ${heuristic ?? 'exact search'}`,
      `${length ?? '-'}`,
      formatNumber(expanded ?? 0),
      formatNumber(ms),
    ]),
  );

  const best = rows.filter(({ heuristic }) => heuristic === 'fresh');
  const optimalCount = best.filter(
    ({ maze, status, length }) => status === 'optimal' && length === OPTIMA[maze],
  ).length;
  const speedup = measureParallelSpeedup();
  printTargets([
    ['True optima by A* with fresh', `${MAZES.length}`, `${optimalCount}`, optimalCount === MAZES.length],
    ['Two jobs, times as fast as one', 'at least 1.7×', `${formatNumber(speedup)}×`, speedup >= 1.7],
    ...(extra === 'blind' ? compareWithBlind(best) : []),
  ]);
}
