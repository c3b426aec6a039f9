// Seeded mazes for the exact search. Most random mazes are trivial, so these are chosen by plain distance.
import { formatMaze, loadMaze, parseMaze, solveNested } from 'zoe';
import { createRandomInt, generateMaze, OPS, ReferenceRobot } from './reference.js';

function computePlainDistance(robot: ReferenceRobot) {
  const visited = new Set([robot.start]);
  for (let layer = [robot.start], distance = 1; layer.length > 0; distance++) {
    const next = new Set(
      layer.flatMap((pose) => OPS.slice(0, 6).map((op) => robot.applyInstruction(pose, op))),
    );
    if ([...next].some((pose) => robot.isWinning(pose))) return distance;
    layer = [...next].filter((pose) => pose !== 'crash' && !visited.has(pose) && visited.add(pose));
  }
  return null;
}

function sampleMazes(
  count: number,
  minDistance: number,
  maxDistance: number,
  goal: string,
  generateText: (seed: number) => string,
) {
  const mazes = [];
  for (let seed = 0; mazes.length < count; seed++) {
    const text = generateText(seed) + (goal === 'stop' ? '' : `\ngoal: ${goal}`);
    const robot = new ReferenceRobot(text);
    const distance = computePlainDistance(robot);
    if (distance >= minDistance && distance <= maxDistance)
      mazes.push({ text, robot, maze: parseMaze(text) });
  }
  return mazes;
}

export function generateMazes(
  count: number,
  minDistance: number,
  maxDistance: number,
  side: number,
  goal = 'stop',
) {
  return sampleMazes(count, minDistance, maxDistance, goal, (seed) => generateMaze(seed, side));
}

/** A bundled maze with its goal moved and a few squares changed, which keeps its cards long. */
export function generateVariants(
  name: string,
  count: number,
  minDistance: number,
  maxDistance: number,
  goal = 'stop',
) {
  const drawing = new ReferenceRobot(formatMaze(loadMaze(name))).rows;
  return sampleMazes(count, minDistance, maxDistance, goal, (seed) => {
    const randomInt = createRandomInt(seed);
    const rows = drawing.map((row) => [...row.replace('G', '.')]);
    for (const square of ['.#BY'[randomInt(4)], '.#BY'[randomInt(4)], 'G']) {
      rows[1 + randomInt(rows.length - 3)][1 + randomInt(rows[0].length - 2)] = square;
    }
    return rows.map((row) => row.join('')).join('\n');
  });
}

/** Mazes whose best cards of up to six slots all win in the middle of a repeat, so that `finish` needs more. */
export function generateMidRepeatMazes(count: number) {
  const mazes = [];
  for (let seed = 0; mazes.length < count; seed++) {
    const text = generateMaze(seed);
    const [stop, finish] = ['stop', 'finish'].map((goal) =>
      solveNested(parseMaze(text), { goal, nesting: 6, slots: 6 }),
    );
    if (stop.length !== finish.length) mazes.push({ text, card: stop.card });
  }
  return mazes;
}
