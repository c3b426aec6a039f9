// Certificates with known verdicts. The tests run them through the checker, and through broken copies of it.
import { solveSync } from 'zoe';
import { generateMazes, generateVariants } from '../support/mazes.js';
import { READINGS, ReferenceRobot } from '../support/reference.js';

export interface Case {
  readonly file;
  readonly verdict: 'valid' | 'invalid' | 'malformed';
  readonly problem?: RegExp;
}

const HEADINGS = ['north', 'east', 'south', 'west'];
const MODES = ['yellow', 'blue'];
const PLAIN = ['M1', 'M2', 'M3', 'R1', 'R2', 'R3'];
export const BLOCK_MESSAGE =
  /^the bound of (.+) is (\S+), but the block (.+) leads to (.+), whose bound is (\d+)$/;

export const CORRIDOR = {
  format: 'zoe-certificate',
  version: 1,
  squares: ['#####', '#>.G#', '#####'],
  thinWalls: [],
  goal: 'stop',
  card: ['M1'],
  lowerBound: 1,
  otherwise: 0,
  bounds: [[1, 1, 'east', 'yellow', 1]],
};

export const createCertificate = (maze, options = {}) =>
  solveSync(maze, { ...options, certificate: true }).certificate;

/** A pose as the checker names it, in the reference robot's form. */
export function toReferencePose(name: string) {
  if (name === 'the goal') return 'goal';
  const [x, y, heading, mode] = name.split(',');
  return `${x},${y},${HEADINGS.indexOf(heading)},${MODES.indexOf(mode)}`;
}

const createCase = (verdict: Case['verdict'], changes: object, problem?: RegExp): Case => ({
  file: { ...CORRIDOR, ...changes },
  verdict,
  problem,
});
const setStartBound = (bound: unknown) => ({ bounds: [[1, 1, 'east', 'yellow', bound]] });
const createFields = (squares: string[], card: string, overrides = {}) => ({
  squares,
  card: card.split(' '),
  otherwise: 1,
  bounds: [],
  ...overrides,
});

export const HANDWRITTEN_CASES: Case[] = [
  createCase('valid', {}),
  createCase('valid', { card: null, note: 'more fields are welcome' }),
  createCase('valid', { card: ['R0', 'M0', 'P0', 'M1', 'P3', 'NOP'], lowerBound: 0 }),
  createCase('valid', {
    bounds: [...CORRIDOR.bounds, [3, 1, 'south', 'yellow', 9], [0, 0, 'east', 'blue', 1e300]],
  }),
  createCase('valid', { thinWalls: [[2, 1, 'east']], card: null, lowerBound: 1e9, bounds: [] }),
  createCase('valid', createFields(['>.G.'], 'M1', { goal: 'touch' })),
  createCase('valid', createFields(['>.B', '##G', '##.'], 'M1 M1', { goal: 'touch' })),
  createCase('valid', createFields(['>.B', '##G'], 'M1 M1', { goal: 'touch' })),
  createCase('valid', createFields(['>.B', '##.', '#G.'], 'M1 M1')),
  createCase('valid', createFields(['>.G.'], 'M1', { thinWalls: [[2, 0, 'east']] })),
  createCase('valid', createFields(['.G.<'], 'M1', { thinWalls: [[0, 0, 'east']] })),
  createCase('valid', createFields(['.', 'G', '^'], 'M1', { thinWalls: [[0, 0, 'south']] })),
  createCase('valid', createFields(['>.G'], 'M1 R1 M1')),

  createCase(
    'invalid',
    createFields(['>.G'], 'M1 R1 M1', { goal: 'finish' }),
    /stops short of the goal in slot 3/,
  ),
  createCase('invalid', createFields(['>.G.'], 'M1'), /stops short of the goal in slot 1/),
  createCase('invalid', createFields(['>.B', '##G'], 'M1 M1'), /crashes in slot 2/),
  createCase('invalid', createFields(['>.B', '##.', '##G'], 'M1 M1'), /crashes in slot 2/),
  createCase('invalid', { card: [] }, /stops short/),
  createCase('invalid', { card: ['M1', 'P2'] }, /slot 2 of the card repeats slots before the first/),
  createCase('invalid', { card: ['M1', 'NOP'], lowerBound: 2, ...setStartBound(2) }, /wins by slot 1/),
  createCase('invalid', { card: null, lowerBound: 2 }, /the bound of the start is 1/),
  createCase('invalid', setStartBound(2), /1,1,east,yellow is 2, but the block M1 leads to the goal/),
  createCase('invalid', setStartBound(1e300), BLOCK_MESSAGE),
  createCase('invalid', { otherwise: 2 ** 32 }, BLOCK_MESSAGE),
  createCase('invalid', { card: null, lowerBound: 9, otherwise: 9, bounds: [] }, BLOCK_MESSAGE),
  // A number for a pose on green must not hide the win.
  createCase(
    'invalid',
    { goal: 'finish', card: null, lowerBound: 2, otherwise: 2, bounds: [] },
    BLOCK_MESSAGE,
  ),

  ...[null, [], 7, 'text'].map((file): Case => ({ file, verdict: 'malformed' })),
  ...Object.keys(CORRIDOR).map((field) => createCase('malformed', { [field]: undefined })),
  ...[-1, 0.5, '1', null, [1]].flatMap((number) =>
    [setStartBound(number), { otherwise: number }, { lowerBound: number }].map((changes) =>
      createCase('malformed', changes),
    ),
  ),
  ...[
    { version: 2 },
    { goal: 'Stop' },
    { squares: [] },
    { squares: '#>.G#' },
    { squares: ['#####', '#>.G', '#####'] },
    { squares: ['#####', '#>>G#', '#####'] },
    { squares: ['#####', '#..G#', '#####'] },
    { squares: ['#####', '#> G#', '#####'] },
    { squares: ['#####', [...'#>.G#'], '#####'] },
    { thinWalls: [[2, 1, 'west']] },
    { thinWalls: [[5, 1, 'east']] },
    { thinWalls: [['2', 1, 'east']] },
    { thinWalls: [[2, 1, 'east', 0]] },
    { thinWalls: [null] },
    { thinWalls: [{ length: 3, slice: 1 }] },
    { card: 'M1' },
    { card: ['M4'] },
    { card: [['M1']] },
    { card: Array(256).fill('M1') },
    { bounds: [...CORRIDOR.bounds, ...setStartBound(2).bounds] },
    { bounds: [[1, 1, 'up', 'yellow', 1]] },
    { bounds: [[1, 1, 'east', 'green', 1]] },
    { bounds: [[1, 3, 'east', 'yellow', 1]] },
  ].map((changes) => createCase('malformed', changes)),
];

/** Each listed bound that is known to be the pose's true cost, raised by one in a file of its own. */
function* generateRaisedCases(file, isExact: (bound: number) => boolean): Generator<Case> {
  for (const entry of file.bounds.filter((bound) => isExact(bound[4]))) {
    // Capping the others keeps their claims true, and spares the search of them.
    const cap = entry[4] + 1;
    const bounds = file.bounds.map((bound) => bound.with(4, bound === entry ? cap : Math.min(bound[4], cap)));
    const otherwise = Math.min(file.otherwise, cap);
    yield { file: { ...file, lowerBound: 0, otherwise, bounds }, verdict: 'invalid', problem: BLOCK_MESSAGE };
  }
}

/** Independent of the solver: each pose's cost is found by trying every card of up to `slots`. */
export function* generateBruteForceCases(count: number, slots: number): Generator<Case> {
  for (const goal of READINGS) {
    for (const { robot } of generateMazes(count, 5, 30, 7, goal)) {
      const poses = new Set([robot.start]);
      for (const pose of poses)
        for (const op of PLAIN)
          if (robot.applyInstruction(pose, op).includes(',')) poses.add(robot.applyInstruction(pose, op));
      const bounds = [...poses]
        .filter((pose) => !robot.isWinning(pose))
        .map((pose) => {
          robot.start = pose;
          const [x, y, heading, mode] = pose.split(',').map(Number);
          return [x, y, HEADINGS[heading], MODES[mode], robot.findShortestLength(slots) ?? slots + 1];
        });
      const file = { ...CORRIDOR, squares: robot.rows, goal, card: null, lowerBound: bounds[0][4], bounds };
      yield { file, verdict: 'valid' };
      yield* generateRaisedCases(file, (bound) => bound <= slots);
    }
  }
}

/** The solver's certificates, whose blocks are longer. With the start raised, its card must be found again. */
export function* generateSolverCases(count: number): Generator<Case> {
  for (const goal of READINGS) {
    const mazes = [
      ...generateMazes(count, 7, 40, 9, goal),
      ...generateVariants('switchback', count, 10, 22, goal),
    ];
    for (const { maze } of mazes) {
      const file = createCertificate(maze);
      yield { file, verdict: 'valid' };
      yield raiseStartBound(file);
    }
  }
}

export function raiseStartBound(file): Case {
  const [x, y, heading] = new ReferenceRobot(file.squares.join('\n')).start.split(',').map(Number);
  const pose = [x, y, HEADINGS[heading], 'yellow'];
  const others = file.bounds.filter((bound) => `${bound.slice(0, 4)}` !== `${pose}`);
  const lowerBound = file.lowerBound + 1;
  const changed = { ...file, card: null, lowerBound, bounds: [...others, [...pose, lowerBound]] };
  return { file: changed, verdict: 'invalid', problem: BLOCK_MESSAGE };
}
