// The ant beside a plain C loop and Golly.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { antAt } from 'zoe';
import { compilePeer, computeMedian, TEMP_DIRECTORY, timeProcess, timeZoe } from '../support/measure.js';
import {
  compareWithMaximum,
  compareWithMinimum,
  formatNumber,
  formatSeconds,
  printTable,
  printTargets,
  type Target,
} from '../support/report.js';

export const REQUIRED_PROGRAMS = ['gcc', 'bgolly'];

const RULE = 'RLR';
const C_MOVES = 100_000_000;
const GOLLY_MOVES = 1_000_000;

/** CPU milliseconds, including highway detection. */
function timeAnt(moves: number): number {
  const startUsage = process.cpuUsage();
  antAt(moves, { rule: RULE });
  const { user, system } = process.cpuUsage(startUsage);
  return (user + system) / 1000;
}

function compareWithC(): Target {
  const program = compilePeer('gcc', 'peers/ant.c');
  const { x, y } = antAt(C_MOVES, { rule: RULE });
  const rounds = Array.from({ length: 5 }, () => {
    const [peerX, peerY, ms] = timeProcess(program, [RULE, `${C_MOVES}`]).stdout.split(' ');
    assert.deepEqual([peerX, peerY], [`${x}`, `${y}`]);
    return [timeAnt(C_MOVES), Number(ms)];
  });
  const [zoeMs, peerMs] = [0, 1].map((i) => computeMedian(rounds.map((round) => round[i])));
  console.log(`10^8 moves of ${RULE}: ${formatNumber(zoeMs)} ms, and ${formatNumber(peerMs)} ms in C`);
  return compareWithMinimum('Times as fast as C', 0.5, peerMs / zoeMs);
}

/** A rule table whose states are the colours, then the ant at each colour and heading. */
function formatGollyRule(rule: string): string {
  const colours = [...rule].map((_, colour) => colour);
  const getAntState = (colour: number, heading: number): number => rule.length + 4 * colour + heading;
  const states = 5 * rule.length;
  const sides = ['n', 'e', 's', 'w'];
  const lines = ['@RULE Ant', '@TABLE', `n_states:${states}`, 'neighborhood:vonNeumann', 'symmetries:none'];
  for (const side of sides)
    lines.push(`var ${side}={${Array.from({ length: states }, (_, state) => state)}}`);
  for (const colour of colours)
    for (let heading = 0; heading < 4; heading++) {
      const nextHeading = (heading + (rule[colour] === 'R' ? 1 : 3)) % 4;
      const neighbours = sides.with((nextHeading + 2) % 4, `${getAntState(colour, heading)}`);
      lines.push(`${getAntState(colour, heading)},${sides},${(colour + 1) % rule.length}`);
      for (const next of colours) lines.push(`${next},${neighbours},${getAntState(next, nextHeading)}`);
    }
  return `${lines.join('\n')}\n`;
}

function compareWithGolly(): Target {
  const pattern = join(TEMP_DIRECTORY, 'ant.rle');
  writeFileSync(join(TEMP_DIRECTORY, 'Ant.rule'), formatGollyRule(RULE));
  writeFileSync(pattern, `x = 1, y = 1, rule = Ant\n${String.fromCharCode(64 + RULE.length)}!\n`);
  const flags = ['-a', 'RuleLoader', '-s', `${TEMP_DIRECTORY}/`, '-M', '2048', '-m', `${GOLLY_MOVES}`];
  const golly = timeProcess('bgolly', [...flags, pattern]);
  const population = BigInt(golly.stdout.trim().split(' ').at(-1)?.replaceAll(',', '') ?? '');
  // Golly counts the ant's own square, painted or not.
  assert([0n, 1n].includes(population - antAt(GOLLY_MOVES, { rule: RULE }).painted));
  const zoeMs = computeMedian(Array.from({ length: 5 }, () => timeAnt(GOLLY_MOVES)));
  console.log(`10^6 moves of ${RULE}: ${formatNumber(zoeMs)} ms, and ${formatNumber(golly.ms)} ms in Golly`);
  return compareWithMinimum('Times as fast as Golly', 100, golly.ms / zoeMs);
}

function runAntCommand(command: string): { ms: number; megabytes: number; json: Record<string, unknown> } {
  const run = timeZoe(['ant', ...command.split(' '), '--json']);
  assert.equal(run.code, 0, run.stderr);
  return { ...run, json: JSON.parse(run.stdout) };
}

function timeHighwayProof(): Target {
  const { ms, megabytes, json } = runAntCommand('highway --rule RRLLLR');
  assert.equal(json.onset, 64_416_368);
  const measured = `${formatSeconds(ms)}, ${formatNumber(megabytes)} MB`;
  return ['highway --rule RRLLLR', '10 s, 500 MB', measured, ms <= 10_000 && megabytes <= 500];
}

/** Drawing steps through every move, so the box's side doubles with the moves and its area grows fourfold. */
function measureMemoryGrowth(): Target {
  const [idleMegabytes, smallMegabytes, largeMegabytes] = [0, 2e7, 4e7].map(
    (moves) =>
      runAntCommand(`draw --moves ${moves} --size 16 -o ${join(TEMP_DIRECTORY, 'ant.png')}`).megabytes,
  );
  return compareWithMaximum(
    'Memory growth, 2 to 4 × 10^7 steps of RL',
    3,
    (largeMegabytes - idleMegabytes) / (smallMegabytes - idleMegabytes),
  );
}

export function run(): void {
  const commands = [
    'at 1e18',
    'at 1e100 --paint -2000000001056,-2000000001032',
    'steer --to 10,10 --within 200',
  ];
  printTargets([compareWithC(), compareWithGolly(), timeHighwayProof(), measureMemoryGrowth()]);
  printTable(
    ['command', 's'],
    commands.map((command) => [command, runAntCommand(command).ms / 1000]),
  );
}
