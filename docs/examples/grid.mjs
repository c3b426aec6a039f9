// A state space of one's own: shortest paths on a grid map, in the format of the Moving AI benchmarks.
// There are eight directions, a diagonal costs √2, and no move may cut a corner.
import { astar } from 'zoe';

// √2 to 24 bits. Sums of it are then exact, so that equal paths tie, and none wins by a rounding error.
const DIAGONAL = Math.fround(Math.SQRT2);
const DX = [0, 1, 0, -1, 1, 1, -1, -1];
const DY = [-1, 0, 1, 0, -1, 1, 1, -1];

/** A map's cells row by row, 1 where open, inside a closed border so that no move needs a bounds check. */
export function parseMap(text) {
  const lines = text.trimEnd().split(/\r?\n/);
  const rows = lines.slice(lines.indexOf('map') + 1);
  const stride = Math.max(...rows.map((row) => row.length)) + 2;
  const cellAt = ({ x, y }) => (y + 1) * stride + x + 1;
  const open = new Uint8Array(stride * (rows.length + 2));
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) open[cellAt({ x, y })] = '.GS'.includes(row[x]) ? 1 : 0;
  });
  return { width: stride - 2, height: rows.length, stride, open, cellAt };
}

export function parseScenarios(text) {
  const lines = text.trim().split(/\r?\n/).slice(1);
  return lines.map((line) => {
    const [fromX, fromY, toX, toY, length] = line.trim().split(/\s+/).slice(-5).map(Number);
    return { from: { x: fromX, y: fromY }, to: { x: toX, y: toY }, length };
  });
}

/**
 * A state is one number, the cell. A move's label is its direction.
 * @implements {import('zoe').StateSpace}
 */
class GridSpace {
  width = 1;

  constructor(map, from, to) {
    this.map = map;
    this.start = [map.cellAt(from)];
    this.goal = map.cellAt(to);
  }

  isGoal(state) {
    return state[0] === this.goal;
  }

  expand(state, successors) {
    const { open, stride } = this.map;
    const cell = state[0];
    for (let direction = 0; direction < 8; direction++) {
      const columnOffset = DX[direction];
      const rowOffset = DY[direction] * stride;
      if (!(open[cell + columnOffset] && open[cell + rowOffset] && open[cell + columnOffset + rowOffset]))
        continue;
      successors.state[0] = cell + columnOffset + rowOffset;
      successors.add(direction, direction < 4 ? 1 : DIAGONAL);
    }
  }
}

/**
 * The cost with no walls in the way. Walls only add to it, so it is admissible.
 * @returns {import('zoe').Heuristic}
 */
function createOctileHeuristic({ stride }, to) {
  return {
    admissible: true,
    estimate(state) {
      const dx = Math.abs((state[0] % stride) - 1 - to.x);
      const dy = Math.abs(Math.floor(state[0] / stride) - 1 - to.y);
      return Math.max(dx, dy) + (DIAGONAL - 1) * Math.min(dx, dy);
    },
  };
}

export function findPath(map, from, to) {
  return astar(new GridSpace(map, from, to), createOctileHeuristic(map, to));
}

/** Scenario files give their lengths to six figures. */
export function isSameLength(actual, expected) {
  return Math.abs(actual - expected) <= 1e-5 * Math.max(1, expected);
}
