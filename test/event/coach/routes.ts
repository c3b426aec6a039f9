// Routes for the tests, on the reference model alone.
import { OPS, type ReferenceRobot } from '../../support/reference.js';

const DIRECTIONS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** The squares that one plain instruction enters, if it does not crash. A touch ends them. */
function listEnteredSquares(robot: ReferenceRobot, pose: string, instruction: string) {
  let [x, y, heading, blue] = pose.split(',').map(Number);
  let squares = '';
  const stepForward = () => {
    const [dx, dy] = DIRECTIONS[heading % 4];
    if (robot.reading === 'touch' && robot.rows[y][x] === 'G') return false;
    if ((robot.rows[y + dy]?.[x + dx] ?? '#') === '#') return false;
    x += dx;
    y += dy;
    squares += `${x},${y} `;
    return true;
  };
  for (let i = 0; instruction[0] === 'M' && i < Number(instruction[1]); i++) {
    for (let distance = 0; (!blue || distance < 2) && stepForward();) distance++;
    heading++;
    if (blue) stepForward();
  }
  return squares;
}

function replaySteps(robot: ReferenceRobot, from: string, steps: string[]) {
  let pose = from;
  let squares = '';
  for (const step of steps) {
    squares += listEnteredSquares(robot, pose, step);
    pose = robot.applyInstruction(pose, step);
  }
  return { squares, pose };
}

/** The squares that a card enters, and its last pose or "goal". */
export function computeRoute(robot: ReferenceRobot, card: string[]) {
  const { squares, pose } = replaySteps(robot, robot.start, robot.run(card).steps);
  return { squares, pose: robot.isWinning(pose) ? 'goal' : pose };
}

/** Whether any card of up to `maxLength` slots drives the route, by exhaustive search. */
export function canDrive(robot: ReferenceRobot, route: { squares: string; pose: string }, maxLength: number) {
  const extendCard = (card: string[], from: string, visited: string): boolean => {
    if ((robot.isWinning(from) ? 'goal' : from) === route.pose && visited === route.squares) return true;
    if (card.length >= maxLength || from === 'goal' || from === 'crash' || !route.squares.startsWith(visited))
      return false;
    return OPS.slice(0, 6 + card.length).some((op) => {
      const steps: string[] = [];
      const to = robot.executeSlot([...card, op], card.length, from, steps);
      return extendCard([...card, op], to, visited + replaySteps(robot, from, steps).squares);
    });
  };
  return maxLength >= 0 && extendCard([], robot.start, '');
}

/** A valid card of up to `length` slots that does not crash. */
export function generateValidCard(
  robot: ReferenceRobot,
  nextInt: (limit: number) => number,
  length: number,
  ops = OPS,
) {
  const card: string[] = [];
  for (let pose = robot.start; card.length < length && pose !== 'goal';) {
    const op = ops[nextInt(ops.length)];
    if (op[0] === 'P' && Number(op[1]) > card.length) continue;
    const to = robot.executeSlot([...card, op], card.length, pose);
    if (to === 'crash') continue;
    card.push(op);
    pose = to;
  }
  return card;
}

/** A flight of stairs, and a plain route down it. */
export function createStaircase(stepCount: number) {
  const formatRow = (y: number) => '#'.repeat(y) + (y === 0 ? '>.' : y === stepCount ? 'G' : '..');
  return {
    text: Array.from({ length: stepCount + 1 }, (_, y) => formatRow(y)).join('\n'),
    route: Array(stepCount).fill(['M1', 'M1', 'R2']).flat().slice(0, -1),
  };
}
